// Stores one tile of an image, exactly or within a chosen loss. docs/tile_codec.md gives the bytes.
#pragma once

#include <vector>

#include "core/file.h"
#include "core/image.h"

namespace myr::format {

constexpr std::uint32_t kLongestCodedSide = 144;

/// How much a tile may lose. Zero loses nothing.
struct TileQuality {
  /// What the coefficients of an orthonormal DCT are rounded to, in 255ths. It is kept between 1 and 63.
  float color_step = 0;
  /// The gap between the values that alpha is rounded to, in 255ths. 0 and 255 stay, and no value crosses a half.
  float alpha_step = 0;
  /// Orthonormal columns, along which colour is coded. The first is that in which the image's detail varies most.
  // NOLINTNEXTLINE(modernize-use-std-numbers): 0.577 is 1/sqrt(3), not Euler's constant
  glm::mat3 color_axes{0.577F, 0.577F, 0.577F, 0.707F, 0.0F, -0.707F, -0.408F, 0.816F, -0.408F};
};

/// Each side is from 1 to kLongestCodedSide. What is lost of a block of 8 by 8 texels depends on that block and on
/// `quality` alone, so tiles that share it agree, unless one of them is smaller when stored exactly. A block of one
/// colour keeps it.
Bytes encodeTile(const Image& tile, const TileQuality& quality);

/// In rows from the top, and the same on every machine. Any bytes are safe: bad ones fail with kBadData.
std::vector<glm::u8vec4> decodeTile(ByteSpan stored, glm::uvec2 size);

}  // namespace myr::format
