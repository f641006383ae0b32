// A mesh is quantised once, before anything else, so every later bound and error is true of what the GPU draws.
#pragma once

#include "builder/deformation_table.h"
#include "builder/patch.h"
#include "core/source.h"

namespace myr::builder {

struct QuantizedMesh {
  Patch patch;  ///< Without the triangles that the grid collapsed; empty if that is all of them.
  glm::dvec3 origin{0.0};
  double step = 1.0;
  float snap_error = 0.0F;  ///< Grid steps.
  std::uint32_t attributes = 0;
  DeformationTable deformations;
  bool has_pieces = false;         ///< As in format::Hierarchy.
  std::size_t lost_triangles = 0;  ///< Collapsed ones that leave no edge where they were.
};

/// `precision` is the largest grid step wanted, in the mesh's units. 0 derives it from the mesh's size and edges, and
/// refines it a few times if thin parts would vanish.
QuantizedMesh quantizeMesh(const TriangleMesh& mesh, double precision, const WarningSink& warn);

}  // namespace myr::builder
