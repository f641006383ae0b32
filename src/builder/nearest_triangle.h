#pragma once

#include "builder/box_tree.h"
#include "builder/triangle_tree.h"

namespace myr::builder {

/// Finds triangles of a patch, which must have one and outlive this.
class NearestTriangle {
 public:
  explicit NearestTriangle(const Patch& patch)
      : patch_(&patch), tree_(patch.triangleCount(), [&](std::uint32_t i) { return boxOf(patch.triangle(i)); }) {}

  [[nodiscard]] std::uint32_t to(const glm::vec3& point) const {
    std::uint32_t nearest = 0;
    float least = std::numeric_limits<float>::max();
    tree_.searchAround(point, least, [&](std::uint32_t i) {
      if (const float distance = distanceTo(point, patch_->triangle(i)); distance < least) {
        least = distance;
        nearest = i;
      }
    });
    return nearest;
  }

 private:
  const Patch* patch_;
  BoxTree tree_;
};

}  // namespace myr::builder
