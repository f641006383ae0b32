#include "common/shadows.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace app {

void Bounds::add(const Contents& contents) {
  add(contents.bounds_min);
  add(contents.bounds_max);
}

void Bounds::add(const glm::dvec3& point) {
  min = glm::min(min, point);
  max = glm::max(max, point);
}

std::uint32_t shadowSizeFor(glm::uvec2 view_size) {
  return std::clamp(std::max(view_size.x, view_size.y), 256U, 2048U);
}

void fitShadows(const Bounds& bounds, MyrDrawDesc& draw) {
  // From inside a scene, four cascades are spread too thinly over a wider range than this.
  constexpr double kWidestRange = 400.0;
  if (bounds.min.x > bounds.max.x) return;
  // Ranges, not depths, so that turning the camera changes nothing.
  const glm::dvec3 eye = glm::make_vec3(draw.camera->position);
  const double nearest = glm::distance(eye, glm::clamp(eye, bounds.min, bounds.max));
  const double furthest = glm::length(glm::max(bounds.max - eye, eye - bounds.min));
  draw.shadow_far = 1.1 * furthest;  // past the band in which shadows fade
  draw.shadow_near = std::max(nearest, furthest / kWidestRange);
}

}  // namespace app
