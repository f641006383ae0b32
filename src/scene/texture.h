#pragma once

#include <cstdint>
#include <memory>

#include "core/image.h"

namespace myr::scene {

/// An image's place in the table of tiles, which is kept for as long as anything shares it.
struct Texture {
  std::uint32_t word = 0;  ///< As in layout/textures.h.
  ImageKind kind = ImageKind::kColor;
};

using SharedTexture = std::shared_ptr<const Texture>;

}  // namespace myr::scene
