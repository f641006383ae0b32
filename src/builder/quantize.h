// A mesh is quantised once, before anything else, so every later bound and error is true of what the GPU draws.
#pragma once

#include "builder/deformation_table.h"
#include "builder/grid.h"
#include "builder/mesh_uvs.h"
#include "builder/patch.h"
#include "core/source.h"

namespace myr::builder {

struct QuantizedMesh {
  Patch patch;  ///< Without the slivers that the grid collapsed; empty if that is all of them.
  glm::dvec3 origin{0.0};
  double step = 1.0;
  Box bounds;               ///< As the grid's.
  float snap_error = 0.0F;  ///< Grid steps.
  std::uint32_t attributes = 0;
  const MeshUvs* uvs = nullptr;
  DeformationTable deformations;
  std::vector<Abutment> abutments;  ///< In grid steps.
  bool has_pieces = false;          ///< As in format::Hierarchy.
};

/// All that a mesh is quantised from. The UVs must outlive the results.
struct Quantizer {
  const TriangleMesh* mesh;
  const Survey* survey;
  const MeshUvs* uvs;
  const Grid* grid;

  [[nodiscard]] QuantizedMesh whole() const;
  /// Some triangles of a mesh that does not deform.
  [[nodiscard]] QuantizedMesh part(std::span<const std::uint32_t> triangles) const;
};

}  // namespace myr::builder
