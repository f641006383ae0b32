// Places and directions. A "place" is an x and a z on the ground, and a heading of 0 faces +Z, as a mech's file does.
#pragma once

#include <myriad/common.h>

#include <algorithm>
#include <glm/glm.hpp>
#include <glm/gtc/constants.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace game {

constexpr glm::vec3 kUp{0.0F, 1.0F, 0.0F};

inline glm::vec2 placeOf(const glm::vec3& point) { return {point.x, point.z}; }
inline glm::vec2 aheadOf(float heading) { return {std::sin(heading), std::cos(heading)}; }
inline glm::vec2 rightOf(glm::vec2 ahead) { return {-ahead.y, ahead.x}; }
inline float headingOf(glm::vec2 ahead) { return std::atan2(ahead.x, ahead.y); }

/// The shortest turn from one heading to another.
inline float turnBetween(float from, float to) { return std::remainder(to - from, glm::two_pi<float>()); }

/// From a space whose +Z is along `heading`, raised by `pitch`.
inline glm::mat4 standing(const glm::vec3& position, float heading, float pitch = 0.0F) {
  return glm::rotate(glm::rotate(glm::translate(glm::mat4(1.0F), position), heading, kUp), -pitch, {1.0F, 0.0F, 0.0F});
}

/// The same, with +Z along `direction`.
inline glm::mat4 pointing(const glm::vec3& position, const glm::vec3& direction) {
  return standing(position, headingOf(placeOf(direction)), std::atan2(direction.y, glm::length(placeOf(direction))));
}

inline glm::vec3 transformed(const glm::mat4& matrix, const glm::vec3& point) {
  const glm::vec4 result = matrix * glm::vec4(point, 1.0F);
  return glm::vec3(result) / result.w;
}

/// Fills in one of Myriad's arrays of three floats or doubles.
template <typename Number>
void store(const glm::vec3& value, Number* numbers) {
  std::copy_n(glm::value_ptr(value), 3, numbers);
}

inline MyrTransform toTransform(const glm::mat4& matrix) {
  MyrTransform transform{};
  for (int axis = 0; axis < 3; ++axis) store(matrix[axis], transform.linear[axis]);
  store(matrix[3], transform.translation);
  return transform;
}

}  // namespace game
