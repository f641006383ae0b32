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

/// Slots for the pool: the materials, and then their maps and lobes. `textures` has a texture word for each image.
std::vector<layout::Material> packMaterials(std::span<const Material> materials,
                                            std::span<const std::uint32_t> textures = {});

}  // namespace myr::scene
