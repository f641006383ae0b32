#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "builder/patch.h"

namespace myr::builder {

using Triangle = std::array<glm::vec3, 3>;

Triangle triangleOf(const Cluster& cluster, std::size_t index);

inline glm::vec3 centroid(const Triangle& triangle) { return (triangle[0] + triangle[1] + triangle[2]) / 3.0F; }

/// The point of a triangle that is nearest to `point`, as shares of its corners.
glm::vec3 nearestShares(const glm::vec3& point, const Triangle& triangle);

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
  [[nodiscard]] const Triangle& triangle(std::uint32_t index) const { return items_[index].triangle; }
  [[nodiscard]] std::uint32_t clusterOf(std::uint32_t triangle) const {
    return items_[triangle].place / layout::kMaxClusterTriangles;
  }
  [[nodiscard]] std::uint32_t indexInCluster(std::uint32_t triangle) const {
    return items_[triangle].place % layout::kMaxClusterTriangles;
  }

  /// The search starts at triangle `hint`, and stops at the first one within `near_enough`.
  [[nodiscard]] Hit nearest(const glm::vec3& point, std::uint32_t hint, float near_enough) const;
  /// The same, if each triangle counts as further away than it is by its `penalty`, which is not negative.
  [[nodiscard]] Hit nearest(const glm::vec3& point, std::uint32_t hint, float near_enough,
                            const std::function<float(std::uint32_t triangle)>& penalty) const;
  /// The least that any triangle costs, up to `limit`. None costs less than its distance. The search stops at the first
  /// that is `cheap_enough`.
  [[nodiscard]] float leastCost(const glm::vec3& point, float limit, float cheap_enough,
                                const std::function<float(std::uint32_t triangle)>& cost) const;

 private:
  struct Item {
    Triangle triangle;
    std::uint32_t place;  ///< Its cluster, and its index there.
  };

  void build(std::size_t node, std::span<Item> items);
  /// Calls `visitor` with triangles whose boxes are nearer than `best_squared`, which it may lower, until that is
  /// enough.
  template <typename Visitor>
  void search(const glm::vec3& point, const float& best_squared, float enough, const Visitor& visitor) const;

  std::vector<Item> items_;
  std::vector<Box> boxes_;  ///< A heap: node n has children 2n and 2n + 1, which take the two halves of its items.
};

}  // namespace myr::builder
