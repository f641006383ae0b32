#include "render/camera.h"

#include <algorithm>
#include <array>
#include <numbers>

#include "core/error.h"

namespace myr::render {

void Camera::setProjection(glm::dmat4 projection) {
  const bool is_perspective = projection[2].w != 0.0;
  const double scale = is_perspective ? -projection[2].w : projection[3].w;
  projection /= scale;
  const auto& [x, y, z, w] = std::array{projection[0], projection[1], projection[2], projection[3]};
  checkArgument(isFinite(projection) && scale > 0.0 && x.x > 0.0 && y.y != 0.0 && (is_perspective ? w.z : z.z) != 0.0,
                "the projection must be finite, look down -Z, and have X to the right");
  checkArgument(x == glm::dvec4(x.x, 0.0, x.z, 0.0) && y == glm::dvec4(0.0, y.y, y.z, 0.0) &&
                    (is_perspective ? glm::dvec3(w.x, w.y, w.w) : glm::dvec3(z.x, z.y, z.w)) == glm::dvec3(0.0),
                "the projection must not be sheared or transposed, nor hold a view's transform");
  aspect = std::abs(y.y) / x.x;
  center = (is_perspective ? glm::dvec2(z) : -glm::dvec2(w)) / glm::dvec2(x.x, y.y);
  obliquity = {x.z, y.z};
  // The least and the most that obliquity adds to the host's depth, within the view. Our own planes enclose the host's.
  const double spread = std::abs(x.z / x.x) + std::abs(y.z / y.y);
  const double least = glm::dot(obliquity, center) - spread;
  const double most = least + (2.0 * spread);
  if (is_perspective) {
    vertical_fov = 2.0 * std::atan(1.0 / std::abs(y.y));
    orthographic_height = 0.0;
    // How fast the steepest ray nears the host's near plane. None reaches an oblique one if the camera looks away from
    // it, as a lake's does while the player looks up. That plane then cuts everything, and any of ours will do.
    const double approach = w.z > 0.0 ? z.z + 1.0 - least : most - z.z;
    near_plane = std::abs(w.z) / std::max(approach, spread / 100.0);
    host_depth = {w.z / near_plane, -z.z};
  } else {
    orthographic_height = 2.0 / std::abs(y.y);
    std::tie(near_plane, far_plane) =
        std::pair<double, double>(std::minmax({(w.z + most) / z.z, (w.z + least - 1.0) / z.z}));
    host_depth = z.z > 0.0 ? glm::dvec2(1.0 + (2.0 * spread), -most) : glm::dvec2(-1.0 - (2.0 * spread), 1.0 - least);
  }
}

Camera Camera::shifted(const glm::dvec2& pixels, glm::uvec2 size) const {
  Camera moved = *this;
  moved.center += pixels * glm::dvec2(-2.0, 2.0) * halfExtent(size) / glm::dvec2(size);
  return moved;
}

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
  return {aspect > 0.0 ? height * aspect : height * size.x / size.y, height};
}

glm::dmat4 Camera::projection(glm::uvec2 size) const {
  const glm::dvec2 half = halfExtent(size);
  glm::dmat4 projection(0.0);
  projection[0].x = 1.0 / half.x;
  projection[1].y = -1.0 / half.y;
  if (orthographic_height > 0.0) {
    projection[2].z = 1.0 / (far_plane - near_plane);
    projection[3] = {-center.x / half.x, center.y / half.y, far_plane / (far_plane - near_plane), 1.0};
  } else {
    projection[2] = {center.x / half.x, -center.y / half.y, 0.0, -1.0};
    projection[3].z = near_plane;
  }
  return projection;
}

glm::mat4 Camera::clipFrom(const glm::dvec3& origin, glm::uvec2 size) const {
  glm::dmat4 camera_from_relative(glm::transpose(world_from_camera));
  camera_from_relative[3] = {(origin - position) * world_from_camera, 1.0};
  return projection(size) * camera_from_relative;
}

glm::vec4 Camera::hostDepth(glm::uvec2 size) const {
  return {obliquity * halfExtent(size) * glm::dvec2(1.0, -1.0), host_depth.x,
          host_depth.y + glm::dot(obliquity, center)};
}

glm::vec4 Camera::toClip(const glm::dvec4& plane, glm::uvec2 size) const {
  const glm::dvec4 own(glm::dvec3(plane) * world_from_camera, glm::dot(plane, glm::dvec4(position, 1.0)));
  return glm::normalize(own * glm::inverse(projection(size)));
}

glm::vec4 Camera::obliqueNearPlane(glm::uvec2 size) const {
  return host_depth.x > 0.0 ? glm::vec4(0.0F, 0.0F, 0.0F, 1.0F) - hostDepth(size) : hostDepth(size);
}

layout::Eye Camera::eye(glm::uvec2 size) const {
  const glm::dvec2 half = halfExtent(size);
  const glm::vec3 nearest = position;
  return {.position = nearest,
          .pixels_per_metre = static_cast<float>(std::max(size.x / half.x, size.y / half.y) / 2.0),
          .position_rest = position - glm::dvec3(nearest),
          .near_plane = static_cast<float>(near_plane),
          .forward = -world_from_camera[2],
          .corner_secant = orthographic_height > 0.0
                               ? 0.0F
                               : static_cast<float>(glm::length(glm::dvec3(half + glm::abs(center), 1.0)))};
}

}  // namespace myr::render
