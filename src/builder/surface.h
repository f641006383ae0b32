#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "builder/drift.h"
#include "builder/triangle_tree.h"

namespace myr::builder {

std::array<Anchor, 3> anchorsOf(const Cluster& cluster, std::size_t triangle);

/// Some clusters, for finding how far a point of the same mesh is from them. If the mesh deforms, that counts drift.
class Surface {
 public:
  /// `clusters` must hold at least one triangle. `drift` must outlive this.
  Surface(std::span<const Cluster> clusters, const DriftGauge& drift);

  [[nodiscard]] const TriangleTree& tree() const { return tree_; }
  [[nodiscard]] const DriftGauge& drift() const { return *drift_; }
  [[nodiscard]] bool deforms() const { return !anchors_.empty(); }
  /// As TriangleTree::nearest, if it deforms. `position` is where `point` lies at rest.
  [[nodiscard]] TriangleTree::Hit nearestInAnyPose(const glm::vec3& position, const SurfacePoint& point,
                                                   std::uint32_t hint, float near_enough) const;

 private:
  TriangleTree tree_;
  const DriftGauge* drift_;
  std::vector<std::array<Anchor, 3>> anchors_;  ///< In the tree's order; empty if the mesh does not deform.
};

}  // namespace myr::builder
