#include "engine/camera.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace engine {

glm::mat4 Camera::viewFromWorld() const { return glm::lookAt(position, target, {0.0F, 1.0F, 0.0F}); }

glm::mat4 Camera::clipFromWorld() const { return projection * viewFromWorld(); }

MyrCamera Camera::forMyriad() const {
  const glm::vec3 forward = target - position;
  return {.struct_size = sizeof(MyrCamera),
          .position = {position.x, position.y, position.z},
          .forward = {forward.x, forward.y, forward.z},
          .projection = glm::value_ptr(projection)};
}

glm::mat4 perspective(float focal_length, float aspect, float near_plane) {
  glm::mat4 projection(0.0F);
  projection[0].x = focal_length / aspect;
  projection[1].y = -focal_length;
  projection[2].w = -1.0F;
  projection[3].z = near_plane;
  return projection;
}

}  // namespace engine
