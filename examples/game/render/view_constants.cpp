#include "game/render/view_constants.h"

#include "game/render/cameras.h"

namespace game {

ViewConstants::ViewConstants(const Scene& scene, uint32_t pilot, const Targets& targets)
    : shadow_rects{targets.shadowTile(pilot), targets.shadowTile(kArenaTile)},
      mirror_rect(targets.mirrorOf(scene.sights[pilot].rect)),
      time(scene.time),
      cloud_cover(scene.outdoors ? 0.9F : 0.0F) {
  const Sight& sight = scene.sights[pilot];
  lookThrough(sight.camera, sight.rect);
  mirror_from_world = mirrorCamera(sight.camera).clipFromWorld();
  const uint32_t texels = targets.shadows.size.height;
  const glm::mat4 in_metres = glm::scale(glm::mat4(1.0F), {1.0F, 1.0F, kSunRange});
  shadow_from_world = {in_metres * pixelFromWorld(nearSunCamera(scene, sight.camera, texels), shadow_rects[0]),
                       in_metres * pixelFromWorld(arenaSunCamera(scene, texels), shadow_rects[1])};

  const auto padded = [](const float* values) { return glm::vec4(glm::make_vec3(values), 0.0F); };
  const MyrLighting& light = scene.lighting;
  lighting = {glm::normalize(padded(light.sun_direction)), padded(light.sun_color), padded(light.zenith_color),
              padded(light.horizon_color), padded(light.ground_color)};
}

void ViewConstants::lookThrough(const engine::Camera& camera, const MyrRect& own_rect) {
  const glm::vec3 spread(1.0F / camera.projection[0].x, 1.0F / camera.projection[1].y, -1.0F);
  world_from_clip = glm::inverse(glm::dmat4(camera.projection) * glm::dmat4(camera.viewFromWorld()));
  ray_from_clip = glm::scale(glm::inverse(camera.viewFromWorld()), spread);
  eye = camera.position;
  rect = own_rect;
}

glm::mat4 pixelFromWorld(const engine::Camera& camera, const MyrRect& rect) {
  const glm::vec2 half = glm::vec2(rect.width, rect.height) / 2.0F;
  const glm::mat4 centred = glm::translate(glm::mat4(1.0F), glm::vec3(glm::vec2(rect.x, rect.y) + half, 0.0F));
  return glm::scale(centred, glm::vec3(half, 1.0F)) * camera.clipFromWorld();
}

}  // namespace game
