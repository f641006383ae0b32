#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "builder/abutments.h"
#include "builder/coverage.h"
#include "builder/drift.h"
#include "builder/map_colors.h"
#include "builder/texturing.h"

namespace myr::builder {

enum class Seams : std::uint8_t {
  kKeep,  ///< If that leaves enough to remove.
  kCross,
};

/// What holds for every patch of one mesh.
struct MeshTraits {
  const Texturing* texturing = nullptr;
  const DriftGauge* drift = nullptr;
  const CoverageGauge* coverage = nullptr;
  const MapColors* colors = nullptr;
  std::span<const Material> materials;
  std::span<const Abutment> abutments;  ///< They are held, if that leaves enough to remove.
  Box bounds;                           ///< No vertex may move out of this.
  std::uint32_t attributes = 0;
  bool has_pieces = false;
};

struct Simplified {
  Patch patch;  ///< Never empty.
  /// An estimate, in grid steps, that also counts change to shading. The distance to the source is measured apart,
  /// as is the slide of textures.
  float error = 0.0F;
  Seams seams = Seams::kCross;
};

/// Takes a welded patch that is `error` from the source toward `target` triangles, without moving any position in
/// `border`. Returns nothing if the border leaves too little to remove; with no border, it always succeeds on two or
/// more triangles.
std::optional<Simplified> simplifyPatch(const Patch& patch, std::span<const glm::vec3> border, float error,
                                        std::size_t target, const MeshTraits& mesh, Seams seams);

}  // namespace myr::builder
