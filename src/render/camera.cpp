#include "render/camera.h"

#include <numbers>

#include "core/error.h"

namespace myr::render {

void Camera::validate() const {
  checkArgument(isFinite(glm::vec3(position)) && isFinite(glm::dmat4(world_from_camera)),
                "the camera's pose is not finite");
  if (orthographic_height != 0.0) {
    checkArgument(orthographic_height > 0.0 && far_plane > near_plane &&
                      isFinite(glm::dvec3(orthographic_height, near_plane, far_plane)),
                  "an orthographic camera needs a positive height, and a far plane beyond its near plane");
  } else {
    checkArgument(vertical_fov > 0.0 && vertical_fov < std::numbers::pi, "the field of view must be between 0 and pi");
    checkArgument(near_plane > 0.0 && std::isfinite(near_plane), "the near plane must be in front of the camera");
  }
}

glm::dvec2 Camera::halfExtent(glm::uvec2 size) const {
  const double height = orthographic_height > 0.0 ? orthographic_height / 2.0 : std::tan(vertical_fov / 2.0);
  return {height * size.x / size.y, height};
}

glm::mat4 Camera::clipFrom(const glm::dvec3& origin, glm::uvec2 size) const {
  const glm::dvec2 half = halfExtent(size);
  glm::dmat4 projection(0.0);
  projection[0].x = 1.0 / half.x;
  projection[1].y = -1.0 / half.y;
  if (orthographic_height > 0.0) {
    projection[2].z = 1.0 / (far_plane - near_plane);
    projection[3] = {0.0, 0.0, far_plane / (far_plane - near_plane), 1.0};
  } else {
    projection[2].w = -1.0;
    projection[3].z = near_plane;
  }
  glm::dmat4 camera_from_relative(glm::transpose(world_from_camera));
  camera_from_relative[3] = {(origin - position) * world_from_camera, 1.0};
  return projection * camera_from_relative;
}

layout::Eye Camera::eye(glm::uvec2 size) const {
  const glm::dvec2 half = halfExtent(size);
  const glm::vec3 nearest = position;
  return {.position = nearest,
          .pixels_per_metre = static_cast<float>(size.y / (2.0 * half.y)),
          .position_rest = position - glm::dvec3(nearest),
          .near_plane = static_cast<float>(near_plane),
          .forward = -world_from_camera[2],
          .corner_secant = orthographic_height > 0.0 ? 0.0F : static_cast<float>(glm::length(glm::dvec3(half, 1.0)))};
}

}  // namespace myr::render
