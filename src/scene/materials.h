#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/scene_description.h"
#include "layout/materials.h"

namespace myr::scene {

/// How paint knows a material by its name. It is never layout::kAnyMaterial.
std::uint32_t materialKey(std::string_view name);

/// An image, as maps read it.
struct MapTexture {
  std::uint32_t word = 0;
  bool has_lost_normals = false;  ///< In its alpha; see findNormalImages.
};

/// Slots for the pool, as layout/materials.h has them.
std::vector<layout::Material> packMaterials(std::span<const Material> materials, std::span<const Variant> variants = {},
                                            std::span<const MapTexture> textures = {});

}  // namespace myr::scene
