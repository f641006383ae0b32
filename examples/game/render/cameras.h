// The cameras that a pilot's own camera brings with it.
#pragma once

#include "game/common/scene.h"

namespace game {

/// What the lake reflects: the camera's twin under the water. Its near plane is the surface, so the bed is cut away.
engine::Camera mirrorCamera(const engine::Camera& eye);

/// The metres that the sun's cameras see along their axis.
constexpr float kSunRange = 600.0F;

/// The sun's view of what lies just ahead of the eye. `texels` is along the side of its map.
engine::Camera nearSunCamera(const Scene& scene, const engine::Camera& eye, uint32_t texels);
/// The sun's view of the whole arena.
engine::Camera arenaSunCamera(const Scene& scene, uint32_t texels);
/// One of the `count` strips of a camera's picture, from the top.
engine::Camera stripOf(engine::Camera camera, uint32_t strip, uint32_t count);

}  // namespace game
