#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "builder/adjacency.h"
#include "builder/facet.h"

namespace myr::builder {

/// The point of a triangle that is nearest to `point`, as shares of its corners.
glm::vec3 nearestShares(const glm::vec3& point, const Triangle& triangle);

inline float distanceTo(const glm::vec3& point, const Triangle& triangle) {
  return glm::distance(point, pointAt(triangle, nearestShares(point, triangle)));
}

/// A bounding-volume hierarchy that finds the triangle nearest a point.
class TriangleTree {
 public:
  struct Hit {
    float distance = 0.0F;
    std::uint32_t triangle = 0;  ///< In the tree's own order.
  };

  /// Where a walk over the surface toward a point ended.
  struct Approach {
    Hit hit;  ///< Its distance is no less than that to its triangle.
    bool is_below =
        false;  ///< The point is over the surface there, so this is the nearest unless two sheets lie close.

    [[nodiscard]] bool isWithin(float near_enough, float near_below) const {
      return hit.distance <= std::max(near_enough, is_below ? near_below : 0.0F);
    }
  };

  /// The most points that `approach` takes at once.
  static constexpr std::size_t kBatch = 64;

  /// `clusters` must hold at least one triangle.
  explicit TriangleTree(std::span<const Cluster> clusters);

  [[nodiscard]] std::size_t size() const { return places_.size(); }
  [[nodiscard]] Triangle triangle(std::uint32_t index) const {
    const Packet& packet = packets_[index / kLanes];
    return {packet[0].at(index % kLanes), packet[1].at(index % kLanes), packet[2].at(index % kLanes)};
  }
  [[nodiscard]] std::uint32_t clusterOf(std::uint32_t triangle) const {
    return places_[triangle] / layout::kMaxClusterTriangles;
  }
  [[nodiscard]] std::uint32_t indexInCluster(std::uint32_t triangle) const {
    return places_[triangle] % layout::kMaxClusterTriangles;
  }

  /// How far from one of its triangles the furthest of three points is.
  [[nodiscard]] float furthestCorner(const Triangle& corners, std::uint32_t index) const;

  /// Walks toward each point from the triangles around it, until one is within `near_enough`. The walks take turns, so
  /// none waits for memory or for a wrong guess at a branch, and each costs a fraction of a call of `nearest`.
  void approach(std::span<const glm::vec3> points, float near_enough, std::span<Approach> found) const;
  /// As `nearest`, for a point whose approach did not come within those.
  [[nodiscard]] Hit pursue(const glm::vec3& point, const Approach& approach, std::uint32_t hint, float near_enough,
                           float near_below) const;

  /// The search starts at triangle `hint`, and stops at the first one within `near_enough`. It may also stop at one
  /// that is right below the point and within `near_below`, which is the nearest unless two sheets lie close.
  [[nodiscard]] Hit nearest(const glm::vec3& point, std::uint32_t hint, float near_enough,
                            float near_below = 0.0F) const;
  /// The same, if each triangle counts as further away than it is by its `penalty`, which is not negative.
  [[nodiscard]] Hit nearest(const glm::vec3& point, std::uint32_t hint, float near_enough,
                            const std::function<float(std::uint32_t triangle)>& penalty) const;
  /// The least that any triangle costs, up to `limit`. None costs less than its distance. The search stops at the first
  /// that is `cheap_enough`.
  [[nodiscard]] float leastCost(const glm::vec3& point, std::uint32_t hint, float limit, float cheap_enough,
                                const std::function<float(std::uint32_t triangle)>& cost) const;

 private:
  using Packet = std::array<Lanes3, 3>;

  struct Node {
    Lanes3 min = spread(Box{}.min);
    Lanes3 max = spread(Box{}.max);
  };

  /// Two planes that face the same way, on either side of each child. They are measured from the least corner of its
  /// box.
  struct Slab {
    Lanes3 normal{};
    Lanes min{};
    Lanes max{};
  };
  /// At right angles: along the largest triangle's normal, and across its longest edge.
  using Slabs = std::array<Slab, 2>;

  /// Between the centres of two halves of a node's triangles. By default, all are in the first.
  struct Plane {
    float at = std::numeric_limits<float>::infinity();
    std::uint32_t axis = 0;
  };

  struct Item;
  template <typename Visitor>
  class Search;

  /// `node` is of the planes, and has room for `room` triangles. Returns the box of their centres.
  Box sortInSpace(std::span<Item> items, std::size_t node, std::size_t room);
  [[nodiscard]] Approach walk(const glm::vec3& point, std::uint32_t from, float near_enough) const;
  [[nodiscard]] Hit search(const glm::vec3& point, std::uint32_t hint, float near_enough) const;
  /// Of the triangles from `first` on.
  void fillRun(std::span<const Cluster> clusters, std::size_t first);
  void buildNodes();
  [[nodiscard]] bool hasCrowdedBoxes() const;
  void buildSlabs();

  std::vector<Packet> packets_;
  /// A k-d tree as a heap: node n has children 2n and 2n + 1, and the packets are its leaves.
  std::vector<Plane> planes_;
  std::vector<std::uint32_t> places_;  ///< Of each triangle: its cluster, and its index there.
  std::vector<Facet> facets_;
  std::vector<std::uint32_t> neighbours_;  ///< Three a triangle, within its run.
  /// From the lowest. Node n has the boxes of packets 4n to 4n + 3, or of those nodes of the level below.
  std::vector<std::vector<Node>> levels_;
  /// For each node, if boxes alone would tell little: around slanting slivers or stacks, a point is in very many.
  std::vector<std::vector<Slabs>> slabs_;
};

}  // namespace myr::builder
