#pragma once

#include <array>

#include "assets/asset.h"

namespace myr::godot {

/// Whether what is behind it shows through: it is glass, or has alpha. Myriad's G-buffer leaves such a material to
/// Godot.
bool isBlended(const MyrMaterial& material);

/// The maps whose UVs and transforms become a stand-in's UV and UV2; either may be absent. Godot's material lays
/// emission and occlusion by one or the other, and all else by the first.
std::array<MyrMap, 2> findUvMaps(const MyrMaterial& material);

/// An array of dictionaries, with fields of MyrMaterial and MyrLobes. `blended` is what isBlended says, and the alpha
/// mode is in `masked` and `has_alpha`. `transmission` is 0 unless it is glass. `emission_on_uv2` and
/// `ao_on_uv2` are as in BaseMaterial3D.
Variant describeMaterials(const Asset& asset);

}  // namespace myr::godot
