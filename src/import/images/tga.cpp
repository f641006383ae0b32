// Truevision's TGA: colour, grey or indexed, and plain or in runs.
#include <algorithm>
#include <utility>

#include "import/images/decoding.h"

namespace myr::import::images {
namespace {

constexpr std::size_t kTgaHeaderBytes = 18;
constexpr std::size_t kLongestRun = 128;

struct TgaHeader {
  enum Kind : std::uint8_t { kIndexed = 1, kColor, kGrey };

  explicit TgaHeader(ByteSpan bytes)
      : comment_bytes(numberAt<std::uint8_t>(bytes, 0)),
        has_palette(numberAt<std::uint8_t>(bytes, 1)),
        kind(numberAt<std::uint8_t>(bytes, 2) & ~8U),
        in_runs((numberAt<std::uint8_t>(bytes, 2) & 8U) != 0),
        first_entry(numberAt<std::uint16_t>(bytes, 3)),
        entries(has_palette == 0 ? 0 : numberAt<std::uint16_t>(bytes, 5)),
        entry_bits(numberAt<std::uint8_t>(bytes, 7)),
        size(numberAt<glm::u16vec2>(bytes, 12)),
        bits(numberAt<std::uint8_t>(bytes, 16)),
        flags(numberAt<std::uint8_t>(bytes, 17)) {}

  [[nodiscard]] BitFields fieldsOf(std::uint32_t depth) const {
    if (kind == kGrey) return {{0xFF, 0xFF, 0xFF, depth == 16 ? 0xFF00 : 0}, depth};
    const bool has_alpha_bit = depth == 16 && (flags & 0xFU) != 0;
    if (depth <= 16) return {{0x7C00, 0x3E0, 0x1F, has_alpha_bit ? 0x8000 : 0}, depth};
    return {{0xFF0000, 0xFF00, 0xFF, depth == 32 ? 0xFF000000 : 0}, depth};
  }

  std::uint32_t comment_bytes;
  std::uint32_t has_palette;
  std::uint32_t kind;
  bool in_runs;
  std::uint32_t first_entry;
  std::uint32_t entries;
  std::uint32_t entry_bits;
  glm::uvec2 size;
  std::uint32_t bits;
  std::uint32_t flags;
};

bool isColorDepth(std::uint32_t bits) { return bits == 15 || bits == 16 || bits == 24 || bits == 32; }

}  // namespace

bool looksLikeTga(ByteSpan bytes) {
  if (bytes.size() < kTgaHeaderBytes) return false;
  const TgaHeader header(bytes);
  if (header.has_palette > 1 || (header.entries > 0 && !isColorDepth(header.entry_bits))) return false;
  if (header.kind == TgaHeader::kColor) return isColorDepth(header.bits);
  return (header.kind == TgaHeader::kGrey || (header.kind == TgaHeader::kIndexed && header.entries > 0)) &&
         (header.bits == 8 || header.bits == 16);
}

Image decodeTga(ByteSpan bytes, const SizeCheck& check) {
  const TgaHeader header(bytes);
  checkData((header.flags & 0xC0U) == 0, "its rows are interleaved, which is not read");
  const bool is_indexed = header.kind == TgaHeader::kIndexed;
  const BitFields fields = header.fieldsOf(is_indexed ? header.entry_bits : header.bits);
  const std::size_t width = (header.bits + 7) / 8;

  std::size_t at = kTgaHeaderBytes + header.comment_bytes;
  const auto take = [&](std::size_t count) { return slice(bytes, std::exchange(at, at + count), count); };
  const ByteSpan palette = take(std::size_t{header.entries} * ((header.entry_bits + 7) / 8));
  const auto texelAt = [&](ByteSpan stored, std::size_t i) {
    if (!is_indexed) return fields.at(stored, i);
    const std::uint32_t entry = width == 1 ? numberAt<std::uint8_t>(stored, i) : numberAt<std::uint16_t>(stored, 2 * i);
    checkData(entry - header.first_entry < header.entries, "a texel names a colour that its palette lacks");
    return fields.at(palette, entry - header.first_entry);
  };

  checkSides(header.size);
  slice(bytes, at, texelCount(header.size) * width / (header.in_runs ? kLongestRun : 1));
  Image image = allocate(header.size, check);
  for (std::span rest(image.texels); !rest.empty();) {
    const std::uint32_t packet = header.in_runs ? numberAt<std::uint8_t>(take(1), 0) : 0;
    const std::size_t count = header.in_runs ? std::min((packet % kLongestRun) + 1, rest.size()) : rest.size();
    if (packet >= kLongestRun) {
      std::ranges::fill(rest.first(count), texelAt(take(width), 0));
    } else {
      const ByteSpan stored = take(count * width);
      for (std::size_t i = 0; i < count; ++i) rest[i] = texelAt(stored, i);
    }
    rest = rest.subspan(count);
  }
  flip(image, (header.flags & 0x10U) != 0, (header.flags & 0x20U) == 0);
  makeOpaqueIfAllClear(image);
  return image;
}

}  // namespace myr::import::images
