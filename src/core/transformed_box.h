#pragma once

#include "core/math.h"

namespace myr {

/// The bounds of a box that has been transformed. `shrink` is a share of the box's size, on each side.
inline BasicBox<double> transformed(const Box& box, const glm::dmat4& transform, double shrink) {
  const glm::dvec3 center = transform * glm::dvec4((glm::dvec3(box.min) + glm::dvec3(box.max)) / 2.0, 1.0);
  const glm::dmat3 spread(glm::abs(transform[0]), glm::abs(transform[1]), glm::abs(transform[2]));
  const glm::dvec3 reach = spread * (glm::dvec3(box.max) - glm::dvec3(box.min)) * (0.5 - shrink);
  return {.min = center - reach, .max = center + reach};
}

}  // namespace myr
