#pragma once

#include "assets/asset.h"

namespace myr::godot {

/// Whether what is behind it shows through: it is glass, or has alpha. Myriad's G-buffer leaves such a material to
/// Godot.
bool isBlended(const MyrMaterial& material);

/// An array of dictionaries, with fields of MyrMaterial and MyrLobes. `blended` is what isBlended says, and the alpha
/// mode is in `masked` and `has_alpha`. `transmission` is 0 unless it is glass.
Variant describeMaterials(const Asset& asset);

}  // namespace myr::godot
