#include "format/cluster.h"

#include <numbers>

namespace myr::format {

// Rounding each axis on its own can miss the nearest direction, so all four neighbours are tried: Cigolle et al.,
// "A Survey of Efficient Representations for Independent Unit Vectors" (2014).
glm::i8vec2 quantizeNormal(const glm::vec3& normal) {
  const glm::vec3 size = glm::abs(normal);
  glm::vec2 plane = glm::vec2(normal) / (size.x + size.y + size.z);
  if (normal.z < 0.0F) {
    plane = {std::copysign(1.0F - std::abs(plane.y), plane.x), std::copysign(1.0F - std::abs(plane.x), plane.y)};
  }
  const glm::vec2 low = glm::floor(plane * layout::kNormalSteps);

  glm::i8vec2 best{0};
  float best_cosine = -2.0F;
  for (const glm::vec2 offset : {glm::vec2(0, 0), glm::vec2(1, 0), glm::vec2(0, 1), glm::vec2(1, 1)}) {
    const glm::i8vec2 candidate(glm::clamp(low + offset, -layout::kNormalSteps, layout::kNormalSteps));
    const float cosine = glm::dot(dequantizeNormal(candidate), normal);
    if (cosine > best_cosine) {
      best = candidate;
      best_cosine = cosine;
    }
  }
  return best;
}

glm::i8vec2 quantizeTangent(const glm::vec4& tangent, glm::i8vec2 normal) {
  static_assert(layout::kTangentSteps == 256.0F, "a turn wraps as a byte does");
  const glm::vec3 axis = dequantizeNormal(normal);
  const glm::vec3 origin = layout::tangentOrigin(glm::vec2(normal), axis);
  const glm::vec3 direction(tangent);
  const double angle = std::atan2(double{glm::dot(direction, glm::cross(axis, origin))}, glm::dot(direction, origin));
  return {std::lround(angle * layout::kTangentSteps / (2.0 * std::numbers::pi)), tangent.w < 0.0F ? 1 : 0};
}

}  // namespace myr::format
