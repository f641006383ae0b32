#pragma once

#include "builder/box_tree.h"
#include "builder/triangle_tree.h"

namespace myr::builder {

/// Finds triangles of a patch, which must have one.
class NearestTriangle {
 public:
  explicit NearestTriangle(const Patch& patch)
      : tree_(patch.triangleCount(), [&](std::uint32_t i) { return boxOf(patch.triangle(i)); }) {
    triangles_.reserve(patch.triangleCount());
    for (std::size_t i = 0; i < patch.triangleCount(); ++i) triangles_.emplace_back(patch.triangle(i));
  }

  [[nodiscard]] std::uint32_t to(const glm::vec3& point) const {
    std::uint32_t nearest = 0;
    float least = std::numeric_limits<float>::max();
    float least_squared = least;
    tree_.searchAround(point, least, [&](std::uint32_t i) {
      if (const float squared = triangles_[i].squaredDistanceTo(point); squared < least_squared) {
        least_squared = squared;
        least = std::sqrt(squared);
        nearest = i;
      }
    });
    return nearest;
  }

 private:
  BoxTree tree_;
  std::vector<EdgeLanes> triangles_;
};

}  // namespace myr::builder
