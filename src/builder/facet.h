// Two forms of a triangle in which to ask how far a point is from it.
#pragma once

#include <algorithm>
#include <limits>

#include "builder/patch.h"
#include "core/lanes.h"

namespace myr::builder {

/// A triangle as the map from a point to its shares of the three corners, and its height above them.
class alignas(64) Facet {
 public:
  Facet() = default;
  explicit Facet(const Triangle& triangle) {
    const auto& [a, b, c] = triangle;
    const glm::vec3 normal = glm::cross(b - a, c - a);
    const float size = glm::length(normal);
    const float longest_squared = std::max({squaredDistance(a, b), squaredDistance(b, c), squaredDistance(c, a)});
    if (size <= kThinnest * longest_squared) return;
    const glm::vec3 up = normal / size;
    const Lanes3 inward = cross(spread(up / size), gather(c - b, a - c, b - a, glm::vec3(0.0F)));
    gradients_ = {inward.x + Lanes{0, 0, 0, up.x}, inward.y + Lanes{0, 0, 0, up.y}, inward.z + Lanes{0, 0, 0, up.z}};
    origin_ = a;
    longest_ = std::sqrt(longest_squared);
  }

  struct Sight {
    float squared;  ///< Its distance: exact for a point over the triangle, and otherwise no less than the truth.
    bool is_over;
    unsigned way_out;  ///< If it is not, the edge to cross toward it.
  };

  [[nodiscard]] Sight look(const glm::vec3& point) const {
    const Lanes3 offset = spread(point - origin_);
    const Lanes at = dot(offset, gradients_) + Lanes{1.0F, 0.0F, 0.0F, 0.0F};
    const Lanes short_by = lesser(at, spread(0.0F));
    const float beyond = -(short_by[0] + short_by[1] + short_by[2]);
    const float aside = beyond * longest_;
    // The edge from corner 0 to corner 1 lies opposite corner 2.
    const unsigned other = 2 - static_cast<unsigned>(at[0] < at[1]);
    return {.squared = std::min((at[3] * at[3]) + (aside * aside), dot(offset, offset)[0]),
            .is_over = beyond == 0.0F,
            .way_out = other * static_cast<unsigned>(std::min(at[0], at[1]) < at[2])};
  }

 private:
  /// Floats cannot give the shares of a triangle that is longer than it is wide by more than one over this. It keeps
  /// the first values of the members, by which every point is far above it.
  static constexpr float kThinnest = 1.0F / 1024.0F;

  Lanes3 gradients_{.x = {0.0F, 0.0F, 0.0F, 1.0F}};
  glm::vec3 origin_{1.0e18F};
  float longest_ = 0.0F;
};

/// A triangle with one edge in each lane, for exact answers.
class EdgeLanes {
 public:
  EdgeLanes() = default;
  explicit EdgeLanes(const Triangle& triangle) {
    const auto& [a, b, c] = triangle;
    starts_ = gather(a, b, c, a);
    edges_ = gather(b, c, a, b) - starts_;
    normal_ = normalOf(triangle);
    inward_ = cross(spread(normal_), edges_);
    // Corners are on the grid, so an edge is at least 1 long, unless only a pose parts its ends.
    inverse_squares_ = spread(1.0F) / greater(dot(edges_, edges_), spread(1.0F));
  }

  /// Twice its area long.
  [[nodiscard]] const glm::vec3& normal() const { return normal_; }

  [[nodiscard]] float squaredDistanceTo(const glm::vec3& point) const {
    const Lanes3 offsets = spread(point) - starts_;
    const Lanes3 apart = offsets - (edges_ * alongEdges(offsets));
    const Lanes height = dot(offsets, spread(normal_));
    const float area = std::max(glm::dot(normal_, normal_), std::numeric_limits<float>::min());
    return whereLess(spread(0.0F), leastOf(dot(offsets, inward_)), height / area * height,
                     leastOf(dot(apart, apart)))[0];
  }

  /// The point of it that is nearest to `point`, as shares of its corners.
  [[nodiscard]] glm::vec3 nearestShares(const glm::vec3& point) const {
    const Lanes3 offsets = spread(point) - starts_;
    const Lanes areas = dot(offsets, inward_);
    if (leastOf(areas)[0] > 0.0F) return glm::vec3(areas[1], areas[2], areas[0]) / (areas[0] + areas[1] + areas[2]);
    const Lanes along = alongEdges(offsets);
    const Lanes3 apart = offsets - (edges_ * along);
    const Lanes squares = dot(apart, apart);
    const Lanes3 on_edges{Lanes{1, 0, 0, 0} + (along * Lanes{-1, 0, 1, 0}),
                          Lanes{0, 1, 0, 0} + (along * Lanes{1, -1, 0, 0}),
                          Lanes{0, 0, 1, 0} + (along * Lanes{0, 1, -1, 0})};
    const unsigned first = squares[1] < squares[0] ? 1 : 0;
    return on_edges.at(squares[2] < squares[first] ? 2 : first);
  }

 private:
  /// Of the first three lanes, in the first.
  static Lanes leastOf(Lanes values) { return lesser(values, lesser(spread(values[1]), spread(values[2]))); }

  /// From 0 to 1.
  [[nodiscard]] Lanes alongEdges(const Lanes3& offsets) const {
    return lesser(greater(dot(offsets, edges_) * inverse_squares_, spread(0.0F)), spread(1.0F));
  }

  Lanes3 starts_;
  Lanes3 edges_;
  Lanes3 inward_;
  Lanes inverse_squares_{};
  glm::vec3 normal_{0.0F};
};

}  // namespace myr::builder
