// Removes all that can go within an error, where quadrics would remove a number of triangles at any error.
#pragma once

#include <optional>
#include <span>

#include "builder/deviation.h"
#include "builder/simplify.h"
#include "builder/slide.h"

namespace myr::builder {

struct DecimationJob {
  const Patch* patch = nullptr;  ///< Welded, and rigid.
  const Witnesses* witnesses = nullptr;
  std::span<const glm::vec3> locked;
  const MeshTraits* mesh = nullptr;
  const Surface* source = nullptr;
  const SlideGauge* slide = nullptr;
  /// The error rises from the one toward the other, until about `triangles` are left.
  float least_error = 0.0F;
  float most_error = 0.0F;
  std::size_t triangles = 0;
};

/// Whether the three corners of each triangle deform alike.
bool isRigid(const Patch& patch);

/// Returns nothing if too little can go. Every step was tested against the error at sample points, but on its own.
std::optional<Simplified> decimate(const DecimationJob& job);

}  // namespace myr::builder
