// KTX 2.0, as Khronos specifies it. Only the largest level is read: a build makes its own mips.
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <optional>

#include "import/images/basis_lz.h"
#include "import/images/surface.h"
#include "import/images/uastc.h"
#include "import/text.h"

namespace myr::import::images {
namespace {

enum class Supercompression : std::uint32_t { kNothing, kBasisLz, kZstd, kZlib };  // NOLINT(performance-enum-size)

/// The start of a file, up to the first entry in its index of levels.
struct Ktx2Header {
  std::array<char, 12> identifier;
  std::uint32_t format;  ///< A VkFormat. With none, the descriptor tells.
  std::uint32_t type_size;
  glm::uvec3 size;  ///< 0 along the axes that it lacks.
  std::uint32_t layers;
  std::uint32_t faces;
  std::uint32_t levels;
  Supercompression supercompression;
  std::uint32_t descriptor_offset;
  std::uint32_t descriptor_bytes;
  std::uint32_t metadata_offset;
  std::uint32_t metadata_bytes;
  std::uint64_t global_data_offset;
  std::uint64_t global_data_bytes;
  std::uint64_t level_offset;
  std::uint64_t level_bytes;
  std::uint64_t inflated_level_bytes;
};
static_assert(sizeof(Ktx2Header) == 104);

/// What matters here of a data format descriptor.
struct Ktx2Descriptor {
  std::uint8_t model;
  bool is_srgb;
  bool is_premultiplied;
  std::uint32_t first_channel;
  std::optional<std::uint32_t> second_channel;
};

Ktx2Descriptor readKtx2Descriptor(ByteSpan bytes) {
  constexpr std::uint8_t kSrgbTransfer = 2;
  const auto byte = [&](std::size_t offset) { return numberAt<std::uint8_t>(bytes, offset); };
  const std::size_t end = std::size_t{4} + numberAt<std::uint16_t>(bytes, 10);
  const auto channel = [&](std::size_t sample) -> std::optional<std::uint32_t> {
    const std::size_t start = 28 + (16 * sample);
    return start < end ? std::optional(byte(start + 3) % 16U) : std::nullopt;
  };
  return {.model = byte(12),
          .is_srgb = byte(14) == kSrgbTransfer,
          .is_premultiplied = byte(15) % 2 == 1,
          .first_channel = channel(0).value_or(0),
          .second_channel = channel(1)};
}

std::string_view ktx2Value(ByteSpan metadata, std::string_view key, std::string_view otherwise) {
  for (std::uint64_t offset = 0; offset + 4 <= metadata.size();) {
    const std::string_view entry = asText(slice(metadata, offset + 4, numberAt<std::uint32_t>(metadata, offset)));
    if (entry.size() > key.size() && entry.substr(0, entry.find('\0')) == key) {
      const std::string_view value = entry.substr(key.size() + 1);
      return value.substr(0, value.find('\0'));
    }
    offset += 4 + ((entry.size() + 3) / 4 * 4);
  }
  return otherwise;
}

struct Ktx2Format {
  std::optional<Coding> coding;  ///< ETC1S has none: it comes only under BasisLZ.
  std::size_t channels;
  /// Where red and green lie in a decoded texel, if its coding knows nothing of there being only one or two channels.
  std::optional<glm::ivec2> red_and_green;
};

[[noreturn]] void refuseVkFormat(std::uint32_t format) {
  const auto among = [&](std::uint32_t first, std::uint32_t last) { return format >= first && format <= last; };
  constexpr std::array<std::uint32_t, 12> kFloats{76, 83, 90, 97, 100, 103, 106, 109, 122, 123, 143, 144};
  std::string_view kind;
  if (std::ranges::count(kFloats, format) > 0 || among(1'000'066'000, 1'000'066'013)) kind = " (HDR)";
  if (among(147, 156)) kind = " (ETC2)";
  if (among(157, 184)) kind = " (ASTC)";
  fail(ErrorCode::kUnsupported, "its Vulkan format, {}{}, is not read", format, kind);
}

/// Where two numbers stand together, they are the linear format and the sRGB one.
Ktx2Format formatOfVulkan(std::uint32_t format) {
  const auto plain = [](std::size_t channels, Sample sample) {
    return Ktx2Format{Samples{channels, sample}, channels};
  };
  // clang-format off
  switch (format) {
    case 9: case 15: return plain(1, Sample::kByte);
    case 16: case 22: return plain(2, Sample::kByte);
    case 23: case 29: return plain(3, Sample::kByte);
    case 30: case 36: return {BitFields({0xFF0000, 0xFF00, 0xFF, 0}, 24), 3};
    case 37: case 43: return plain(4, Sample::kByte);
    case 44: case 50: return {BitFields({0xFF0000, 0xFF00, 0xFF, 0xFF000000}, 32), 4};
    case 70: return plain(1, Sample::kShort);
    case 77: return plain(2, Sample::kShort);
    case 84: return plain(3, Sample::kShort);
    case 91: return plain(4, Sample::kShort);
    case 131: case 132: return {Compressed{8, blocks::decodeBc1}, 3};
    case 133: case 134: return {Compressed{8, blocks::decodeBc1}, 4};
    case 135: case 136: return {Compressed{16, blocks::decodeBc2}, 4};
    case 137: case 138: return {Compressed{16, blocks::decodeBc3}, 4};
    case 139: return {Compressed{8, blocks::decodeBc4}, 1};
    case 140: return {Compressed{8, blocks::decodeSignedBc4}, 1};
    case 141: return {Compressed{16, blocks::decodeBc5}, 2};
    case 142: return {Compressed{16, blocks::decodeSignedBc5}, 2};
    case 145: case 146: return {Compressed{16, blocks::decodeBc7}, 4};
    default: refuseVkFormat(format);
  }
  // clang-format on
}

Ktx2Format formatOfEtc1s(const Ktx2Descriptor& descriptor) {
  constexpr std::uint32_t kRrr = 3;
  constexpr std::uint32_t kGgg = 4;
  if (descriptor.second_channel == kGgg) return {.channels = 2, .red_and_green = glm::ivec2(0, 3)};
  if (descriptor.second_channel) return {.channels = 4};
  if (descriptor.first_channel == kRrr) return {.channels = 1, .red_and_green = glm::ivec2(0)};
  return {.channels = 3};
}

Ktx2Format formatOfUastc(const Ktx2Descriptor& descriptor) {
  enum : std::uint8_t { kRgb = 0, kRgba = 3, kRrr = 4, kRrrg = 5, kRg = 6 };
  const Compressed coding{16, decodeUastc};
  if (descriptor.first_channel == kRgb) return {coding, 3};
  if (descriptor.first_channel == kRgba) return {coding, 4};
  if (descriptor.first_channel == kRrr) return {coding, 1, glm::ivec2(0)};
  if (descriptor.first_channel == kRrrg) return {coding, 2, glm::ivec2(0, 3)};
  if (descriptor.first_channel == kRg) return {coding, 2, glm::ivec2(0, 1)};
  fail(ErrorCode::kUnsupported, "its UASTC channel type, {}, is not read", descriptor.first_channel);
}

Ktx2Format formatOfKtx2(const Ktx2Header& header, const Ktx2Descriptor& descriptor) {
  enum : std::uint8_t { kEtc1s = 163, kUastc = 166, kUastcHdr4x4 = 167, kUastcHdr6x6 = 168 };
  if (header.format != 0) return formatOfVulkan(header.format);
  if (descriptor.model == kEtc1s) return formatOfEtc1s(descriptor);
  if (descriptor.model == kUastc) return formatOfUastc(descriptor);
  fail(ErrorCode::kUnsupported, "its colour model, {}{}, is not read", std::uint32_t{descriptor.model},
       descriptor.model == kUastcHdr4x4 || descriptor.model == kUastcHdr6x6 ? " (HDR)" : "");
}

void checkKtx2IsFlat(const Ktx2Header& header) {
  if (header.faces > 1) fail(ErrorCode::kUnsupported, "it is a cube map, not a flat image");
  if (header.size.z > 1) fail(ErrorCode::kUnsupported, "it is a volume, not a flat image");
  if (header.layers > 1) fail(ErrorCode::kUnsupported, "it is an array or a video of {} images", header.layers);
}

Bytes inflateKtx2Level(Supercompression scheme, ByteSpan level, std::size_t size) {
  Bytes bytes(size);
  if (scheme == Supercompression::kZstd) {
    checkData(ZSTD_decompress(bytes.data(), size, level.data(), level.size()) == size, "its zstd data is corrupt");
    return bytes;
  }
  auto inflated = static_cast<uLongf>(size);
  const int status = uncompress(reinterpret_cast<Bytef*>(bytes.data()), &inflated,
                                reinterpret_cast<const Bytef*>(level.data()), static_cast<uLong>(level.size()));
  checkData(status == Z_OK && inflated == size, "its zlib data is corrupt");
  return bytes;
}

Image decodeKtx2Level(ByteSpan file, const Ktx2Header& header, const Ktx2Format& format, const SizeCheck& check) {
  const glm::uvec2 size(header.size.x, std::max(header.size.y, 1U));
  checkSides(size);
  const Supercompression scheme = header.supercompression;
  if (scheme > Supercompression::kZlib) {
    fail(ErrorCode::kUnsupported, "its supercompression, {}, is not read", static_cast<std::uint32_t>(scheme));
  }
  checkData((scheme == Supercompression::kBasisLz) == !format.coding, "it has only one of ETC1S and BasisLZ");
  const ByteSpan level = slice(file, header.level_offset, header.level_bytes);
  if (!format.coding) {
    return decodeBasisLz({.size = size,
                          .global_data = slice(file, header.global_data_offset, header.global_data_bytes),
                          .image_count = std::max(header.levels, 1U),
                          .level = level,
                          .has_second_slice = format.channels % 2 == 0},
                         check);
  }

  const std::size_t needed = surfaceBytes(*format.coding, size);
  const std::uint64_t stated = scheme == Supercompression::kNothing ? level.size() : header.inflated_level_bytes;
  checkData(stated == needed, "it has {} bytes for {} by {} texels, which take {}", stated, size.x, size.y, needed);
  if (scheme == Supercompression::kNothing) return decodeSurface(*format.coding, level, size, check);
  check(size);
  return decodeSurface(*format.coding, inflateKtx2Level(scheme, level, needed), size, [](glm::uvec2) {});
}

/// One channel becomes grey, and two a normal, as they do in other codings.
void spreadKtx2Channels(Image& image, const Ktx2Format& format) {
  if (!format.red_and_green) return;
  for (glm::u8vec4& texel : image.texels) {
    const glm::u8vec4 spread(texel[format.red_and_green->x], texel[format.red_and_green->y], texel.r, 255);
    texel = format.channels == 2 ? blocks::withNormalZ(spread) : spread;
  }
}

/// A channel that the format lacks is 0, or 1 for alpha. But grey and normals stay as they are, unless the swizzle
/// asks for something else than their own channels.
void swizzleKtx2(Image& image, std::size_t channels, std::string_view swizzle) {
  constexpr std::string_view kSources = "rgba01";
  checkData(swizzle.size() == 4 && swizzle.find_first_not_of(kSources) == std::string_view::npos,
            "its KTXswizzle, {}, is not valid", quote(swizzle));
  const auto sourcesOf = [&](std::string_view letters) {
    std::array<std::size_t, 4> sources{};
    std::ranges::transform(letters, sources.begin(), [&](char letter) {
      const std::size_t source = kSources.find(letter);
      return source < channels || source > 3 ? source : kSources.find(letter == 'a' ? '1' : '0');
    });
    return sources;
  };
  const std::array<std::size_t, 4> sources = sourcesOf(swizzle);
  // Blocks of three channels can hold an alpha, which does not count.
  if (channels != 3 && sources == sourcesOf("rgba")) return;
  for (glm::u8vec4& texel : image.texels) {
    const std::array<std::uint8_t, 6> values{texel.r, texel.g, texel.b, texel.a, 0, 255};
    texel = {values[sources[0]], values[sources[1]], values[sources[2]], values[sources[3]]};
  }
}

/// The letters say where the first row runs, and then where the rows go. KTX 1's spelling, "S=r,T=d", will do.
void orientKtx2(Image& image, std::string_view orientation) {
  checkData(orientation.find_first_not_of("rlduioSTR=,") == std::string_view::npos,
            "its KTXorientation, {}, is not valid", quote(orientation));
  flip(image, orientation.find('l') != std::string_view::npos, orientation.find('u') != std::string_view::npos);
}

}  // namespace

Image decodeKtx2(ByteSpan bytes, const SizeCheck& check) {
  const auto header = numberAt<Ktx2Header>(bytes, 0);
  checkData(std::ranges::equal(header.identifier, std::string_view("\xABKTX 20\xBB\r\n\x1A\n")),
            "its signature is damaged, as by a change of line endings");
  checkKtx2IsFlat(header);
  const ByteSpan metadata = slice(bytes, header.metadata_offset, header.metadata_bytes);
  const Ktx2Descriptor descriptor = readKtx2Descriptor(slice(bytes, header.descriptor_offset, header.descriptor_bytes));
  const Ktx2Format format = formatOfKtx2(header, descriptor);

  Image image = decodeKtx2Level(bytes, header, format, check);
  spreadKtx2Channels(image, format);
  // A normal is never sRGB, so two such channels come from an image of grey and alpha.
  const std::string_view usual = format.channels == 2 && descriptor.is_srgb ? "rrrg" : "rgba";
  swizzleKtx2(image, format.channels, ktx2Value(metadata, "KTXswizzle", usual));
  if (descriptor.is_premultiplied) divideByAlpha(image);
  orientKtx2(image, ktx2Value(metadata, "KTXorientation", "rd"));
  return image;
}

}  // namespace myr::import::images
