// DirectDraw surfaces, with the old header or Direct3D 10's. Only the first image is read: a build makes its own mips.
#include <algorithm>
#include <optional>

#include "import/images/surface.h"
#include "import/text.h"

namespace myr::import::images {
namespace {

/// By its DXGI_FORMAT. Where several are alike, they are the typeless, the linear and the sRGB one.
std::optional<Compressed> compressionOfFormat(std::uint32_t format) {
  const auto among = [&](std::uint32_t first, std::uint32_t last) { return format >= first && format <= last; };
  if (among(70, 72)) return Compressed{8, blocks::decodeBc1};
  if (among(73, 75)) return Compressed{16, blocks::decodeBc2};
  if (among(76, 78)) return Compressed{16, blocks::decodeBc3};
  if (among(79, 80)) return Compressed{8, blocks::decodeBc4};
  if (format == 81) return Compressed{8, blocks::decodeSignedBc4};
  if (among(82, 83)) return Compressed{16, blocks::decodeBc5};
  if (format == 84) return Compressed{16, blocks::decodeSignedBc5};
  if (among(97, 99)) return Compressed{16, blocks::decodeBc7};
  return std::nullopt;
}

Coding codingOfFormat(std::uint32_t format) {
  const auto among = [&](std::uint32_t first, std::uint32_t last) { return format >= first && format <= last; };
  if (const std::optional<Compressed> compressed = compressionOfFormat(format)) return *compressed;
  if (format == 2) return Samples{4, Sample::kFloat};
  if (format == 6) return Samples{3, Sample::kFloat};
  if (format == 10) return Samples{4, Sample::kHalf};
  if (format == 11) return Samples{4, Sample::kShort};
  if (format == 24) return BitFields({0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000}, 32);
  if (among(27, 29)) return Samples{4, Sample::kByte};
  if (format == 35) return Samples{2, Sample::kShort};
  if (format == 41) return Samples{1, Sample::kFloat};
  if (format == 49) return Samples{2, Sample::kByte};
  if (format == 54) return Samples{1, Sample::kHalf};
  if (format == 56) return Samples{1, Sample::kShort};
  if (format == 61) return Samples{1, Sample::kByte};
  if (format == 65) return BitFields({0, 0, 0, 0xFF}, 8);
  if (format == 85) return BitFields({0xF800, 0x7E0, 0x1F, 0}, 16);
  if (format == 86) return BitFields({0x7C00, 0x3E0, 0x1F, 0x8000}, 16);
  if (format == 87 || among(90, 91)) return BitFields({0xFF0000, 0xFF00, 0xFF, 0xFF000000}, 32);
  if (format == 88 || among(92, 93)) return BitFields({0xFF0000, 0xFF00, 0xFF, 0}, 32);
  if (format == 115) return BitFields({0xF00, 0xF0, 0xF, 0xF000}, 16);
  fail(ErrorCode::kUnsupported, "its DXGI format, {}{}, is not read", format, among(94, 96) ? " (BC6H)" : "");
}

/// The DXGI format that an old header's code stands for. That is four letters, or a number of Direct3D 9's.
std::uint32_t formatOfCode(ByteSpan code) {
  using namespace std::string_view_literals;
  constexpr auto kFormats = std::to_array<std::pair<std::string_view, std::uint32_t>>({{"DXT1", 71},
                                                                                       {"DXT2", 74},
                                                                                       {"DXT3", 74},
                                                                                       {"DXT4", 77},
                                                                                       {"DXT5", 77},
                                                                                       {"ATI1", 80},
                                                                                       {"BC4U", 80},
                                                                                       {"BC4S", 81},
                                                                                       {"ATI2", 83},
                                                                                       {"BC5U", 83},
                                                                                       {"BC5S", 84},
                                                                                       {"\x24\0\0\0"sv, 11},
                                                                                       {"\x6F\0\0\0"sv, 54},
                                                                                       {"\x71\0\0\0"sv, 10},
                                                                                       {"\x72\0\0\0"sv, 41},
                                                                                       {"\x74\0\0\0"sv, 2}});
  for (const auto& [name, format] : kFormats) {
    if (name == asText(code)) return format;
  }
  fail(ErrorCode::kUnsupported, "its format, {}, is not read", quote(asText(code)));
}

Coding codingOfMasks(std::uint32_t flags, std::uint32_t bits, glm::uvec4 masks) {
  constexpr std::uint32_t kAlpha = 0x3;
  constexpr std::uint32_t kRgb = 0x40;
  constexpr std::uint32_t kLuminance = 0x20000;
  if ((flags & (kAlpha | kRgb | kLuminance)) == 0) fail(ErrorCode::kUnsupported, "its kind of texel is not read");
  if ((flags & kAlpha) == 0) masks.a = 0;
  if (masks == glm::uvec4(0xFFFF, 0xFFFF0000, 0, 0) && bits == 32) return Samples{2, Sample::kShort};
  if ((flags & kLuminance) != 0 || (masks.g == 0 && masks.b == 0)) masks.g = masks.b = masks.r;
  return BitFields(masks, bits);
}

}  // namespace

Image decodeDds(ByteSpan bytes, const SizeCheck& check) {
  constexpr std::uint32_t kHasCode = 0x4;
  constexpr std::uint32_t kCubeOrVolume = 0x200200;
  constexpr std::uint32_t kPremultiplied = 2;
  const auto word = [&](std::size_t offset) { return numberAt<std::uint32_t>(bytes, offset); };
  const glm::uvec2 size(word(16), word(12));
  checkSides(size);
  if ((word(112) & kCubeOrVolume) != 0) fail(ErrorCode::kUnsupported, "it is a cube or a volume, not a flat image");

  const bool has_code = (word(80) & kHasCode) != 0;
  const std::string_view code = has_code ? asText(slice(bytes, 84, 4)) : "";
  const bool is_new = code == "DX10";
  const Coding coding = has_code ? codingOfFormat(is_new ? word(128) : formatOfCode(slice(bytes, 84, 4)))
                                 : codingOfMasks(word(80), word(88), numberAt<glm::uvec4>(bytes, 92));
  const ByteSpan surface = bytes.subspan(slice(bytes, 0, is_new ? 148 : 128).size());
  Image image = decodeSurface(coding, surface, size, check);
  if (code == "DXT2" || code == "DXT4" || (is_new && word(144) % 8 == kPremultiplied)) divideByAlpha(image);
  return image;
}

}  // namespace myr::import::images
