#include "format/cluster.h"

#include <numbers>

#include "core/lanes.h"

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

  // The four around it, each as layout::unfoldNormal has it.
  const Lanes most = spread(layout::kNormalSteps);
  const Lanes across = lesser(greater(Lanes{0, 1, 0, 1} + low.x, -most), most);
  const Lanes down = lesser(greater(Lanes{0, 0, 1, 1} + low.y, -most), most);
  const Lanes z = most - greater(across, -across) - greater(down, -down);
  const Lanes fold = greater(-z, spread(0.0F));
  const Lanes3 ways{across + whereLess(across, spread(0.0F), fold, -fold),
                    down + whereLess(down, spread(0.0F), fold, -fold), z};
  const Lanes3 aside = cross(ways, spread(normal));
  const Lanes sines = dot(aside, aside) / dot(ways, ways);
  const unsigned best = leastLane(sines);
  return isFinite(plane) ? glm::i8vec2(across[best], down[best]) : glm::i8vec2(0);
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
