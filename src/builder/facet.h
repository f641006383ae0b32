#pragma once

#include <algorithm>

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
    float distance;  ///< Exact for a point over the triangle, and otherwise no less than the truth.
    bool is_over;
    unsigned way_out;  ///< If it is not, the edge to cross toward it.
  };

  [[nodiscard]] Sight look(const glm::vec3& point) const {
    const Lanes at = dot(spread(point - origin_), gradients_) + Lanes{1.0F, 0.0F, 0.0F, 0.0F};
    const Lanes short_by = lesser(at, spread(0.0F));
    const float beyond = -(short_by[0] + short_by[1] + short_by[2]);
    // The edge from corner 0 to corner 1 lies opposite corner 2.
    const unsigned other = at[0] < at[1] ? 1 : 2;
    return {.distance = std::abs(at[3]) + (beyond * longest_),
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

}  // namespace myr::builder
