#include "builder/surface.h"

#include <functional>

namespace myr::builder {

std::array<Anchor, 3> anchorsOf(const Cluster& cluster, std::size_t triangle) {
  const glm::u8vec3 corners = cluster.triangles[triangle];
  const auto at = [&](std::uint8_t i) { return Anchor{cluster.vertices[i].position, cluster.vertices[i].deformation}; };
  return {at(corners.x), at(corners.y), at(corners.z)};
}

Surface::Surface(std::span<const Cluster> clusters, const DriftGauge& drift) : tree_(clusters), drift_(&drift) {
  if (drift.deformations().empty()) return;
  anchors_.reserve(tree_.size());
  for (std::uint32_t i = 0; i < tree_.size(); ++i) {
    anchors_.push_back(anchorsOf(clusters[tree_.clusterOf(i)], tree_.indexInCluster(i)));
  }
}

TriangleTree::Hit Surface::nearestInAnyPose(const glm::vec3& position, const SurfacePoint& point, std::uint32_t hint,
                                            float near_enough) const {
  const auto penalty = [&](std::uint32_t triangle) {
    if (drift_->moveAlike(point.corners, anchors_[triangle])) return 0.0F;
    return drift_->between(point, {anchors_[triangle], nearestShares(position, tree_.triangle(triangle))});
  };
  return tree_.nearest(position, hint, near_enough, std::cref(penalty));
}

}  // namespace myr::builder
