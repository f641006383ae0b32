#include "import/fbx/euler.h"

#include <array>

namespace myr::import::fbx {
namespace {

constexpr std::array<glm::ivec3, kRotationOrders> kAxesInOrder{
    {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}, {0, 1, 2}}};

}  // namespace

glm::dquat fromEuler(const glm::dvec3& degrees, std::size_t order) {
  auto rotation = glm::identity<glm::dquat>();
  for (int step = 0; step < 3; ++step) {
    const int axis = kAxesInOrder[order][step];
    if (degrees[axis] != 0.0) rotation = glm::angleAxis(glm::radians(degrees[axis]), glm::dmat3(1.0)[axis]) * rotation;
  }
  return rotation;
}

// Shoemake, "Euler Angle Conversion", in Graphics Gems IV (1994).
glm::dvec3 toEuler(const glm::dquat& rotation, std::size_t order, const glm::dvec3& hint) {
  const glm::dmat3 m = glm::mat3_cast(rotation);
  const int i = kAxesInOrder[order].x;
  const int j = kAxesInOrder[order].y;
  const int k = kAxesInOrder[order].z;
  const double cosine = std::hypot(m[i][i], m[i][j]);
  const double sign = j == (i + 1) % 3 ? 1.0 : -1.0;
  // In gimbal lock the first and the last axis are one, so the last angle is free.
  const double last = cosine < 1.0e-9 ? sign * glm::radians(hint[k]) : std::atan2(m[i][j], m[i][i]);
  const glm::dvec2 back(std::cos(last), std::sin(last));
  glm::dvec3 angles(0.0);
  angles[i] = std::atan2((back.y * m[k][i]) - (back.x * m[k][j]), (back.x * m[j][j]) - (back.y * m[j][i]));
  angles[j] = std::atan2(-m[i][k], cosine);
  angles[k] = last;
  angles = sign * glm::degrees(angles);

  glm::dvec3 flipped = angles + 180.0;
  flipped[j] = 180.0 - angles[j];
  for (glm::dvec3* each : {&angles, &flipped}) *each += 360.0 * glm::round((hint - *each) / 360.0);
  return glm::distance(angles, hint) <= glm::distance(flipped, hint) ? angles : flipped;
}

}  // namespace myr::import::fbx
