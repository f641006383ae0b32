#pragma once

#include <optional>
#include <span>

#include "builder/patch.h"

namespace myr::builder {

struct Simplified {
  Patch patch;  ///< Never empty.
  /// An estimate, in grid steps, that also counts change to shading. The distance to the source is measured apart.
  float error = 0.0F;
};

/// Halves a welded patch that is `error` from the source, without moving any position in `border`. Returns nothing if
/// the border leaves too little to remove; with no border, it always succeeds on two or more triangles.
std::optional<Simplified> simplifyPatch(const Patch& patch, std::span<const glm::vec3> border, float error);

}  // namespace myr::builder
