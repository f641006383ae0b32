// Chooses how much an image's tiles may lose.
#pragma once

#include <cstdint>

#include "format/tile_codec.h"

namespace myr::builder {

enum class ImageUse : std::uint8_t { kColor, kNormals, kData };

/// One quality for all the tiles and levels of an image: the coarsest that, after the tile codec and then BC7, keeps
/// colour and data above 38 dB, and normals within 2 degrees on average. Where BC7 alone loses more than that, the tile
/// codec adds little to it. Alpha that does not matter is kept, but coarsely.
///
/// It judges by a sample, so its time does not grow with the image. The same image always gives the same result.
format::TileQuality chooseQuality(const Image& image, ImageUse use, bool alpha_matters);

}  // namespace myr::builder
