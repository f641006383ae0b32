// Turns the texels of an image page into bytes that zstd compresses well, and back. It loses nothing.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "format/image_pages.h"

namespace myr::format {

struct Residuals {
  std::vector<std::uint8_t> planes;  ///< All of red, then green, blue and alpha.
  std::uint32_t less_green = 0;      ///< A bit for each plane that has had the green one taken from it.
};

std::size_t pageTexels(std::span<const ImagePiece> pieces);

/// `levels` is the image's mip chain.
Residuals encodeImagePage(std::span<const Image> levels, std::span<const ImagePiece> pieces);

/// The pieces, one after another. There must be four bytes of `residuals` for each of their texels.
std::vector<glm::u8vec4> decodeImagePage(Residuals residuals, std::span<const ImagePiece> pieces);

}  // namespace myr::format
