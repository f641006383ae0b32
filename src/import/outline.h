// A polygon in its own plane, and the two ways of cutting it into triangles.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/math.h"

namespace myr::import {

/// Twice the area; positive for a turn to the left.
inline double turnOf(const glm::dvec2& a, const glm::dvec2& b, const glm::dvec2& c) {
  return ((b.x - a.x) * (c.y - a.y)) - ((b.y - a.y) * (c.x - a.x));
}

/// Counter-clockwise. It may visit a point twice, as it does along the bridge to a hole.
struct Outline {
  std::vector<glm::dvec2> points;
  std::vector<std::uint32_t> ring;    ///< The corners of what is still to be cut, as indices of points.
  std::vector<glm::uvec3> triangles;  ///< What has been cut, likewise.

  [[nodiscard]] double turn(const glm::uvec3& corners) const {
    return turnOf(points[corners.x], points[corners.y], points[corners.z]);
  }
};

/// Cuts off ears, in rounds. It stops early if the outline crosses itself, or is so intricate that the time
/// would grow faster than its size. The ring must still hold every point, in order.
void clipEars(Outline& outline);

/// Cuts all of the ring in O(n log n), though into slivers. If it crosses itself, some face backward or are missing.
std::vector<glm::uvec3> sweep(const Outline& outline);

}  // namespace myr::import
