#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "builder/patch.h"
#include "core/source.h"
#include "format/hierarchy.h"

namespace myr::builder {

/// The distinct ways in which a mesh's vertices deform, quantised. Vertex::deformation indexes it. The bones'
/// boxes hold full detail.
struct DeformationTable {
  DeformationTable() = default;
  /// Numbers `vertices`, which are the rows of `source`, on a grid of `step`.
  DeformationTable(const MeshDeformation& source, double step, std::span<Vertex> vertices);

  /// True for a mesh that does not deform.
  [[nodiscard]] bool empty() const { return rows.empty(); }
  /// True if no pose can part the two.
  [[nodiscard]] bool isOnePoint(const Vertex& a, const Vertex& b) const {
    return a.position == b.position && (empty() || motions[a.deformation] == motions[b.deformation]);
  }
  /// True if there are no morph targets, every vertex of `patch` has one bone, and no triangle has two.
  [[nodiscard]] bool makesPiecesOf(const Patch& patch) const;
  /// The vertices' positions, nudged so that two are equal only if they are one point, on one side of a sheet.
  [[nodiscard]] std::vector<glm::vec3> partedPositions(std::span<const Vertex> vertices) const;
  /// About the most that its morph targets take of a page.
  [[nodiscard]] std::size_t morphBytes(const Cluster& cluster) const;
  /// Grows `boxes`, which are like `bones`, around these vertices.
  void enclose(std::span<const Vertex> vertices, std::span<format::Bone> boxes) const;
  /// Fills in Cluster::deformations.
  void attachTo(Cluster& cluster) const;

  std::vector<format::Deformation> rows;
  std::vector<std::uint32_t> motions;  ///< For each row; equal if they differ only in how they turn a normal.
  std::vector<format::Bone> bones;
  std::vector<float> morph_reaches;
  /// Its bones are so many loose pieces that one may stand for its neighbours, once it is too small to be told apart.
  bool pieces_merge = false;
};

}  // namespace myr::builder
