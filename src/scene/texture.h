#pragma once

#include <cstdint>
#include <memory>

#include "core/image.h"

namespace myr::scene {

/// An image's place on the GPU, which is kept for as long as anything shares it.
struct Texture {
  std::uint32_t word = 0;  ///< As in layout/materials.h.
  ImageKind kind = ImageKind::kColor;
  std::uint32_t first_level = 0;  ///< Of the image; finer ones are left out.
};

using SharedTexture = std::shared_ptr<const Texture>;

}  // namespace myr::scene
