// Chooses how much an image's tiles may lose.
#pragma once

#include <cstdint>

#include "format/asset_writer.h"
#include "format/tile_codec.h"

namespace myr::builder {

enum class ImageUse : std::uint8_t { kColor, kNormals, kData };

/// How all the tiles and levels of an image are compressed.
struct Compression {
  format::TileQuality quality;
  format::TileForm form = format::TileForm::kCompressed;
  bool may_lose_too_much = false;  ///< So its tiles must be measured, by spareNoisyTiles.
};

/// The coarsest that, after the tile codec and then the GPU's, keeps colour and data above 38 dB, and normals within 2
/// degrees on average. Where BC7 alone loses about that, the tile codec adds little to it. Alpha that does not matter
/// is kept, but coarsely.
///
/// It judges by a sample, so its time does not grow with the image. The same image always gives the same result.
Compression chooseCompression(const Image& image, ImageUse use, bool alpha_matters);

/// Marks the tiles of `built` that lose most in BC7 as uncompressed, until its finest level keeps those same limits.
void spareNoisyTiles(const Image& source, ImageUse use, format::BuiltImage& built);

}  // namespace myr::builder
