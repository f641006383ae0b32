// What the game's own passes know of a view. It is laid out as shaders/view.glsl has it, and the glows follow it.
#pragma once

#include <array>

#include "game/common/land.h"
#include "game/common/scene.h"
#include "game/render/targets.h"

namespace game {

struct ViewConstants {
  /// For the passes over one pilot's sight.
  ViewConstants(const Scene& scene, uint32_t pilot, const Targets& targets);

  /// Turns them to another camera and rectangle, under the same light.
  void lookThrough(const engine::Camera& camera, const MyrRect& own_rect);

  glm::mat4 world_from_clip{};
  glm::mat4 ray_from_clip{};
  glm::mat4 mirror_from_world{};
  std::array<glm::mat4, 2> shadow_from_world{};
  std::array<MyrRect, 2> shadow_rects;
  MyrRect mirror_rect;
  MyrRect rect{};
  std::array<glm::vec4, 5> lighting{};
  glm::vec3 eye{};
  float time;
  glm::vec2 jitter{};
  float history_weight = 0.0F;
  float cloud_cover;
  float water_level = kWaterLevel;
  uint32_t glow_count = 0;
  glm::vec2 unused{};
};

/// From a camera's world to the pixels of the images that hold its rectangle, and to depth.
glm::mat4 pixelFromWorld(const engine::Camera& camera, const MyrRect& rect);

}  // namespace game
