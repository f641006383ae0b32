#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "builder/patch.h"

namespace myr::builder {

using Triangle = std::array<glm::vec3, 3>;

Triangle triangleOf(const Cluster& cluster, std::size_t index);

inline glm::vec3 centroid(const Triangle& triangle) { return (triangle[0] + triangle[1] + triangle[2]) / 3.0F; }

/// A bounding-volume hierarchy that finds the triangle nearest a point.
class TriangleTree {
 public:
  struct Hit {
    float distance = 0.0F;
    std::uint32_t triangle = 0;  ///< In the tree's own order.
  };

  /// `clusters` must hold at least one triangle.
  explicit TriangleTree(std::span<const Cluster> clusters);

  [[nodiscard]] std::size_t size() const { return items_.size(); }
  [[nodiscard]] std::uint32_t clusterOf(std::uint32_t triangle) const { return items_[triangle].cluster; }

  /// The search starts at triangle `hint`, and stops at the first one within `near_enough`.
  [[nodiscard]] Hit nearest(const glm::vec3& point, std::uint32_t hint, float near_enough) const;

 private:
  struct Item {
    Triangle triangle;
    std::uint32_t cluster;
  };

  void build(std::size_t node, std::span<Item> items);

  std::vector<Item> items_;
  std::vector<Box> boxes_;  ///< A heap: node n has children 2n and 2n + 1, which take the two halves of its items.
};

}  // namespace myr::builder
