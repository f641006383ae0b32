#include "game/render/cameras.h"

#include <glm/gtc/matrix_access.hpp>

#include "game/common/land.h"

namespace game {
namespace {

/// Depth grows away from the sun. The map moves by whole texels, so that shadows do not crawl.
engine::Camera sunCamera(const Scene& scene, const glm::vec3& middle, float radius, uint32_t texels) {
  const glm::vec3 to_sun = glm::normalize(glm::make_vec3(scene.lighting.sun_direction));
  const glm::mat3 axes = glm::lookAt(to_sun, glm::vec3(0.0F), kUp);
  const float texel = 2.0F * radius / static_cast<float>(texels);
  const glm::vec3 snapped = (glm::round(axes * middle / texel) * texel) * axes;
  return {.position = snapped + (0.5F * kSunRange * to_sun),
          .target = snapped,
          .projection = glm::orthoRH_ZO(-radius, radius, radius, -radius, 0.0F, kSunRange)};
}

}  // namespace

// After Lengyel, "Oblique View Frustum Depth Projection and Clipping" (2005), for reversed depth.
engine::Camera mirrorCamera(const engine::Camera& eye) {
  engine::Camera mirror = eye;
  mirror.position.y = (2.0F * kWaterLevel) - eye.position.y;
  mirror.target.y = (2.0F * kWaterLevel) - eye.target.y;

  // Depth is 1 on the plane, and falls with the height above it. At this rate, it stays above 0 even in the corners.
  const glm::vec4 surface = glm::vec4(kUp, -kWaterLevel) * glm::inverse(mirror.viewFromWorld());
  const float rate = 1.0F / glm::length(glm::vec3(1.0F / eye.projection[0].x, 1.0F / eye.projection[1].y, 1.0F));
  mirror.projection = glm::row(eye.projection, 2, glm::row(eye.projection, 3) - (rate * surface));
  return mirror;
}

engine::Camera nearSunCamera(const Scene& scene, const engine::Camera& eye, uint32_t texels) {
  return sunCamera(scene, eye.position + (34.0F * glm::normalize(eye.target - eye.position)), 42.0F, texels);
}

engine::Camera arenaSunCamera(const Scene& scene, uint32_t texels) {
  return sunCamera(scene, glm::vec3(0.0F), 1.5F * kArenaRadius, texels);
}

engine::Camera stripOf(engine::Camera camera, uint32_t strip, uint32_t count) {
  const auto strips = static_cast<float>(count);
  const glm::mat4 moved =
      glm::translate(glm::mat4(1.0F), {0.0F, strips - 1.0F - (2.0F * static_cast<float>(strip)), 0.0F});
  camera.projection = glm::scale(moved, {1.0F, strips, 1.0F}) * camera.projection;
  return camera;
}

}  // namespace game
