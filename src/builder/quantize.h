// A mesh is quantised once, before anything else, so every later bound and error is true of what the GPU draws.
#pragma once

#include "builder/deformation_table.h"
#include "builder/mesh_uvs.h"
#include "builder/patch.h"
#include "core/source.h"

namespace myr::builder {

struct Grid {
  glm::dvec3 origin{0.0};
  double step = 1.0;
  double finest_step = 1.0;  ///< That the mesh fits.
  Box bounds;                ///< Of the whole mesh, in steps.

  [[nodiscard]] glm::dvec3 place(const TriangleMesh& mesh, const glm::dvec3& position) const {
    return (position + (mesh.origin - origin)) / step;
  }
  [[nodiscard]] glm::ivec3 snap(const TriangleMesh& mesh, const glm::dvec3& position) const {
    return glm::round(place(mesh, position));
  }
};

struct QuantizedMesh {
  Patch patch;  ///< Without the triangles that the grid collapsed; empty if that is all of them.
  glm::dvec3 origin{0.0};
  double step = 1.0;
  Box bounds;               ///< As the grid's.
  float snap_error = 0.0F;  ///< Grid steps.
  std::uint32_t attributes = 0;
  const MeshUvs* uvs = nullptr;
  DeformationTable deformations;
  bool has_pieces = false;         ///< As in format::Hierarchy.
  std::size_t lost_triangles = 0;  ///< Collapsed ones that leave no edge where they were.
};

/// `precision` is the largest grid step wanted, in the mesh's units. 0 derives it from the mesh's size and edges.
Grid chooseGrid(const TriangleMesh& mesh, double precision, const WarningSink& warn);

/// Some triangles of a mesh that does not deform. `uvs` are the mesh's, and must outlive the result.
QuantizedMesh quantizePart(const TriangleMesh& mesh, const MeshUvs& uvs, const Grid& grid,
                           std::span<const std::uint32_t> triangles);
void warnOfLosses(const Grid& grid, const QuantizedMesh& quantized, const WarningSink& warn);

/// All three for a whole mesh. With a precision of 0, it refines the grid a few times if thin parts would vanish.
QuantizedMesh quantizeMesh(const TriangleMesh& mesh, const MeshUvs& uvs, double precision, const WarningSink& warn);

}  // namespace myr::builder
