#pragma once

#include <myriad/renderer.h>

#include <glm/glm.hpp>

namespace engine {

/// The engine's camera. Myriad takes its projection as it is, so the two agree on every pixel and depth.
struct Camera {
  glm::vec3 position;
  glm::vec3 target;
  glm::mat4 projection;

  [[nodiscard]] glm::mat4 viewFromWorld() const;
  [[nodiscard]] glm::mat4 clipFromWorld() const;
  /// The result points into this.
  [[nodiscard]] MyrCamera forMyriad() const;
};

/// With depth reversed and infinite. `focal_length` is in halves of the picture's height.
glm::mat4 perspective(float focal_length, float aspect, float near_plane);

}  // namespace engine
