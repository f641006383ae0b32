#pragma once

#include <glm/ext/vector_uint4_sized.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "core/math.h"

namespace myr {

constexpr std::uint32_t kMaxImageSide = 16384;

enum class ImageKind : std::uint8_t {
  kColor,  ///< sRGB, with linear alpha.
  kData,
};

struct Image {
  glm::uvec2 size{0};
  ImageKind kind = ImageKind::kColor;
  std::vector<glm::u8vec4> texels;  ///< In rows from the top.
};

inline glm::uvec2 levelSize(glm::uvec2 size, std::uint32_t level) { return glm::max(size >> level, 1U); }

/// With the last, of one texel.
inline std::uint32_t levelCount(glm::uvec2 size) {
  return static_cast<std::uint32_t>(std::bit_width(std::max(size.x, size.y)));
}

inline std::size_t texelCount(glm::uvec2 size) { return std::size_t{size.x} * size.y; }

/// From 0 to 1, with colour as light.
glm::vec4 decodeTexel(glm::u8vec4 texel, ImageKind kind);
/// The reverse. Values outside that range are clamped.
glm::u8vec4 encodeTexel(const glm::vec4& values, ImageKind kind);

/// Averages where the image shrinks, and interpolates where it grows. Colour is filtered as light.
Image resample(const Image& image, glm::uvec2 size);

/// The image, and then its halves, rounded down, to one texel. Colour is filtered as light.
std::vector<Image> makeMipChain(Image image);

}  // namespace myr
