// Images for the tests of the tile codec and the block encoders, and measures of what those lose.
#pragma once

#include "blocks/block_encoder.h"
#include "core/image.h"

namespace test {

/// `paint` gives the red, green, blue and alpha at a place. They are clamped to bytes.
template <typename Paint>
myr::Image paintImage(glm::uvec2 size, const Paint& paint) {
  myr::Image image{.size = size};
  for (std::uint32_t i = 0; i < size.x * size.y; ++i) {
    image.texels.emplace_back(glm::clamp(glm::ivec4(paint(glm::uvec2(i % size.x, i / size.x))), 0, 255));
  }
  return image;
}

inline glm::u8vec4 texelAt(const myr::Image& image, glm::uvec2 at) {
  return image.texels[(std::size_t{at.y} * image.size.x) + at.x];
}

/// Every byte at random.
myr::Image makeStatic(glm::uvec2 size);
/// Like a photograph, and opaque. `grain` is the amplitude of its noise, in 255ths.
myr::Image makeStone(glm::uvec2 size, float grain = 6.0F);
/// The same, cut by a mask with soft edges.
myr::Image makeLeaves(glm::uvec2 size);
/// A normal map. `grain` is the amplitude of the noise in its slopes.
myr::Image makeBumps(glm::uvec2 size, float grain = 0.02F);

/// Encodes the image, whose sides are multiples of 4, and decodes it as the format's specification says.
myr::Image throughBlocks(myr::blocks::BlockFormat format, const myr::Image& image);

/// Of red, green and blue, in dB.
double colorPsnr(const myr::Image& source, const myr::Image& shown);
/// The mean angle between two normal maps, in degrees.
double meanNormalError(const myr::Image& source, const myr::Image& shown);

}  // namespace test
