// The lie of the land: a hamlet by a lake, in woods, among mountains. The game walks on this, and its mesh is made of
// it.
#pragma once

#include <glm/gtc/noise.hpp>

#include "game/common/space.h"

namespace game {

constexpr float kWaterLevel = -1.3F;
constexpr float kArenaRadius = 120.0F;
constexpr glm::vec2 kHamlet{0.0F, -22.0F};

/// About 1 on the shore, and 0 in the middle of the lake.
inline float fromLake(glm::vec2 place) {
  return glm::length((place - glm::vec2(-8.0F, 28.0F)) / glm::vec2(48.0F, 32.0F)) +
         (0.16F * glm::perlin(place / 23.0F));
}

inline float mountainsAt(glm::vec2 place) {
  float height = 0.0F;
  for (const float scale : {1.0F, 0.47F, 0.22F, 0.1F, 0.045F}) {
    const float ridge = 1.0F - std::abs(glm::simplex((place / (1300.0F * scale)) + 2.3F));
    height += 260.0F * scale * ridge * ridge;
  }
  return height;
}

inline float heightAt(glm::vec2 place) {
  const float distance = glm::length(place);
  float height = glm::perlin(place / 41.0F) * glm::smoothstep(40.0F, 65.0F, glm::distance(place, kHamlet));
  height += glm::smoothstep(kArenaRadius, 420.0F, distance) * (34.0F + (26.0F * glm::perlin(place / 230.0F)));
  if (distance > 450.0F) height += glm::smoothstep(450.0F, 1500.0F, distance) * mountainsAt(place);
  return glm::mix(kWaterLevel - 2.0F, height, glm::smoothstep(0.6F, 1.15F, fromLake(place)));
}

inline glm::vec3 onGround(glm::vec2 place) { return {place.x, heightAt(place), place.y}; }

/// From 0 in the open to 1 under trees.
inline float woodsAt(glm::vec2 place) {
  const float edge = glm::length(place) + (45.0F * glm::perlin((place / 38.0F) + 7.5F));
  return glm::smoothstep(78.0F, 100.0F, edge) * glm::smoothstep(1.05F, 1.2F, fromLake(place));
}

}  // namespace game
