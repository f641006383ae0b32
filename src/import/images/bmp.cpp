// Windows bitmaps, with any version of the header: indexed, in runs, or with bit fields.
#include <algorithm>
#include <utility>
#include <vector>

#include "import/images/decoding.h"

namespace myr::import::images {
namespace {

constexpr std::size_t kFileHeaderBytes = 14;
constexpr std::uint32_t kCoreHeaderBytes = 12;
constexpr std::uint32_t kInfoHeaderBytes = 40;
constexpr std::uint32_t kHeaderWithAlphaBytes = 56;

struct BmpHeader {
  enum Coding : std::uint8_t { kPlain = 0, kRuns8 = 1, kRuns4 = 2, kFields = 3, kFieldsWithAlpha = 6 };

  explicit BmpHeader(ByteSpan bytes)
      : first_row(numberAt<std::uint32_t>(bytes, 10)), length(numberAt<std::uint32_t>(bytes, 14)) {
    if (length == kCoreHeaderBytes) {
      size = numberAt<glm::u16vec2>(bytes, 18);
      bits = numberAt<std::uint16_t>(bytes, 24);
      return;
    }
    checkData(length >= kInfoHeaderBytes, "its header is corrupt");
    const glm::i64vec2 sides = numberAt<glm::ivec2>(bytes, 18);
    size = {sides.x, std::abs(sides.y)};
    from_top = sides.y < 0;
    bits = numberAt<std::uint16_t>(bytes, 28);
    coding = numberAt<std::uint32_t>(bytes, 30);
    colors = numberAt<std::uint32_t>(bytes, 46);
  }

  [[nodiscard]] bool isIndexed() const { return bits == 1 || bits == 2 || bits == 4 || bits == 8; }
  [[nodiscard]] bool inRuns() const { return (coding == kRuns8 && bits == 8) || (coding == kRuns4 && bits == 4); }
  [[nodiscard]] bool hasMasks() const { return coding == kFields || coding == kFieldsWithAlpha; }

  std::uint32_t first_row;
  std::uint32_t length;
  glm::uvec2 size{0};
  bool from_top = false;
  std::uint32_t bits = 0;
  std::uint32_t coding = kPlain;
  std::uint32_t colors = 0;
};

BitFields readFields(ByteSpan bytes, const BmpHeader& header) {
  constexpr std::size_t kMasks = kFileHeaderBytes + kInfoHeaderBytes;
  if (header.hasMasks()) {
    const bool has_alpha = header.coding == BmpHeader::kFieldsWithAlpha || header.length >= kHeaderWithAlphaBytes;
    return {{numberAt<glm::uvec3>(bytes, kMasks), has_alpha ? numberAt<std::uint32_t>(bytes, kMasks + 12) : 0},
            header.bits};
  }
  if (header.bits == 16) return {{0x7C00, 0x3E0, 0x1F, 0}, header.bits};
  return {{0xFF0000, 0xFF00, 0xFF, header.bits == 32 ? 0xFF000000 : 0}, header.bits};
}

class Palette {
 public:
  Palette(ByteSpan bytes, const BmpHeader& header) : bits_(header.bits) {
    const BitFields fields({0xFF0000, 0xFF00, 0xFF, 0}, header.length == kCoreHeaderBytes ? 24 : 32);
    const std::size_t start = kFileHeaderBytes + header.length;
    checkData(start < header.first_row, "it has no palette");
    const std::size_t count = std::min({(header.first_row - start) / fields.texelBytes(), std::size_t{1} << bits_,
                                        header.colors == 0 ? SIZE_MAX : header.colors});
    const ByteSpan entries = slice(bytes, start, count * fields.texelBytes());
    for (std::size_t i = 0; i < count; ++i) colors_.push_back(fields.at(entries, i));
  }

  /// The first index of a byte is in its highest bits.
  [[nodiscard]] glm::u8vec4 at(ByteSpan row, std::size_t index) const {
    const std::size_t bit = index * bits_;
    const std::size_t entry = (std::to_integer<std::size_t>(row[bit / 8]) >> (8 - bits_ - (bit % 8))) % (1U << bits_);
    checkData(entry < colors_.size(), "a texel names a colour that its palette lacks");
    return colors_[entry];
  }

 private:
  std::size_t bits_;
  std::vector<glm::u8vec4> colors_;
};

/// Texels that the runs pass over stay clear.
void decodeRuns(ByteSpan bytes, const BmpHeader& header, Image& image) {
  enum Escape : std::uint8_t { kEndOfRow, kEndOfImage, kJump };
  const Palette palette(bytes, header);
  glm::u64vec2 place(0);
  const auto add = [&](glm::u8vec4 texel) {
    if (place.x < image.size.x) image.texels[(place.y * image.size.x) + place.x] = texel;  // some pad their rows
    ++place.x;
  };
  std::size_t at = header.first_row;
  const auto take = [&](std::size_t count) { return slice(bytes, std::exchange(at, at + count), count); };
  while (place.y < image.size.y) {
    const ByteSpan pair = take(2);
    const auto count = std::to_integer<std::size_t>(pair[0]);
    const auto value = std::to_integer<std::size_t>(pair[1]);
    if (count > 0) {
      checkData(place.x < image.size.x, "a run lies outside it");
      for (std::size_t i = 0; i < count; ++i) add(palette.at(pair.last(1), i % (8 / header.bits)));
    } else if (value == kEndOfRow) {
      place = {0, place.y + 1};
    } else if (value == kEndOfImage) {
      return;
    } else if (value == kJump) {
      place += glm::u64vec2(numberAt<glm::u8vec2>(take(2), 0));
    } else {
      const ByteSpan stored = take(((value * header.bits) + 15) / 16 * 2);
      for (std::size_t i = 0; i < value; ++i) add(palette.at(stored, i));
    }
  }
}

template <typename Texels>
Image decodeRows(ByteSpan bytes, const BmpHeader& header, const Texels& texels, const SizeCheck& check) {
  checkSides(header.size);
  const std::size_t bits = std::size_t{header.size.x} * header.bits;
  const std::size_t stride = (bits + 31) / 32 * 4;
  const ByteSpan rows = slice(bytes, header.first_row, ((header.size.y - 1) * stride) + ((bits + 7) / 8));
  Image image = allocate(header.size, check);
  for (std::size_t y = 0; y < image.size.y; ++y) {
    for (std::size_t x = 0; x < image.size.x; ++x) {
      image.texels[(y * image.size.x) + x] = texels.at(rows.subspan(y * stride), x);
    }
  }
  return image;
}

}  // namespace

Image decodeBmp(ByteSpan bytes, const SizeCheck& check) {
  const BmpHeader header(bytes);
  const bool is_direct = header.bits == 16 || header.bits == 24 || header.bits == 32;
  Image image;
  if (header.inRuns()) {
    image = allocate(header.size, check);
    decodeRuns(bytes, header, image);
  } else if (header.coding == BmpHeader::kPlain && header.isIndexed()) {
    image = decodeRows(bytes, header, Palette(bytes, header), check);
  } else if ((header.coding == BmpHeader::kPlain || header.hasMasks()) && is_direct) {
    image = decodeRows(bytes, header, readFields(bytes, header), check);
  } else {
    fail(ErrorCode::kUnsupported, "compression {} with {} bits a texel is not read", header.coding, header.bits);
  }
  flip(image, false, !header.from_top);
  makeOpaqueIfAllClear(image);
  return image;
}

}  // namespace myr::import::images
