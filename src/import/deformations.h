// Skin weights and morph targets, from what a file holds to what the builder takes.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "import/job.h"

namespace myr::import {

/// The rows of all `parts` in turn. Where a part lacks influences or targets that another has, they are zero.
MeshDeformation joinDeformations(ImportJob& job, std::span<const MeshDeformation> parts);

/// Leaves each vertex its heaviest kMaxInfluences joints, each once and the heaviest first, with weights that add up
/// to 1. A vertex with no weight follows its first joint. Numbers that are not finite become zero.
void cleanDeformation(MeshDeformation& deformation);

/// For each row of a clean deformation, the first row that is like it.
struct AlikeRows {
  explicit AlikeRows(const MeshDeformation& deformation);

  std::vector<std::uint32_t> motions;  ///< In how it moves a position.
  std::vector<std::uint32_t> wholes;   ///< In that, and in how it turns a normal.
};

MeshDeformation pickRows(const MeshDeformation& from, std::span<const std::uint32_t> rows);

}  // namespace myr::import
