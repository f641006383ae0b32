// How some points stand in the world, whose +Y is up.
#pragma once

#include <algorithm>

#include "core/math.h"

namespace myr::builder {

struct Stance {
  /// `for_all` calls its argument with each point.
  template <typename ForAll>
  static Stance of(const ForAll& for_all) {
    constexpr double kFoot = 0.08;  // of the height
    BasicBox<double> bounds;
    for_all([&](const glm::dvec3& point) { bounds.add(point); });
    const double ankle = bounds.min.y + (kFoot * bounds.size().y);
    glm::dvec3 foot(0.0);  // the sums of x and z, and a count
    for_all([&](const glm::dvec3& point) {
      if (point.y <= ankle) foot += glm::dvec3(point.x, point.z, 1.0);
    });
    Stance stance{.root = {foot.x / foot.z, bounds.min.y, foot.y / foot.z}, .height = bounds.size().y};
    for_all([&](const glm::dvec3& point) {
      const double radius = stance.radiusOf(point);
      stance.crown_radius = std::max(stance.crown_radius, radius);
      if (point.y <= ankle) stance.trunk_radius += radius / foot.z;
    });
    return stance;
  }

  /// From the line up from the root.
  [[nodiscard]] double radiusOf(const glm::dvec3& point) const {
    return glm::length(glm::dvec2(point.x - root.x, point.z - root.z));
  }

  /// A trunk stands under the middle of a crown, is slender, and ends in it, above `least_reach` of its height.
  [[nodiscard]] bool bears(const BasicBox<double>& crown, double least_reach) const {
    const double radius = std::max(crown.size().x, crown.size().z) / 2.0;
    const double reach = (root.y + height - crown.min.y) / crown.size().y;
    return radiusOf(crown.center()) < radius / 2.0 && trunk_radius < radius / 3.0 && crown_radius < 1.5 * radius &&
           root.y < crown.center().y && reach > least_reach && reach < kMostReach;
  }

  static constexpr double kMostReach = 1.25;

  glm::dvec3 root{0.0};
  double height = 0.0;
  double crown_radius = 0.0;
  double trunk_radius = 0.0;
};

}  // namespace myr::builder
