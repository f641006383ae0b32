#include "demos/mechs/ground.h"

#include <array>

#include "demos/noise.h"

namespace app::demos::mechs {
namespace {

constexpr float kRadius = 1700.0F;
constexpr float kFootOfMountains = 900.0F;
/// The mesh's cells grow in proportion to this plus their distance from the middle.
constexpr float kNearRadius = 14.0F;

struct Wave {
  glm::vec2 frequency;
  float height;
  float reach;  ///< It fades out by this far from the middle, where the mesh is too coarse for it.
};

constexpr auto kWaves = std::to_array<Wave>({{{0.031F, 0.042F}, 2.1F, 3000.0F},
                                             {{-0.094F, 0.051F}, 0.9F, 900.0F},
                                             {{0.13F, 0.23F}, 0.36F, 400.0F},
                                             {{0.41F, -0.19F}, 0.2F, 240.0F}});

Point pointAt(glm::vec2 place) {
  const float wall = glm::smoothstep(kFootOfMountains, 0.85F * kRadius, glm::length(place));
  const float mountains = wall * (20.0F + (300.0F * ridgedNoise(place / 620.0F, 5)));
  const glm::vec3 position(place.x, footingAt(place).height + mountains, place.y);
  const float mottle = fractalNoise(position / (22.0F + (200.0F * wall)), 4);
  const glm::vec3 sand =
      glm::mix(glm::vec3(0.25F, 0.17F, 0.105F), glm::vec3(0.38F, 0.29F, 0.19F), 0.5F + (0.5F * mottle));
  const glm::vec3 hazy_rock = glm::vec3(0.25F, 0.25F, 0.3F) * (1.0F + (0.2F * mottle));
  return {position, glm::mix(sand, hazy_rock, glm::smoothstep(0.0F, 70.0F, mountains))};
}

}  // namespace

Footing footingAt(glm::vec2 place) {
  const float distance = glm::length(place);
  Footing footing;
  for (const Wave& wave : kWaves) {
    const float height = wave.height * (1.0F - glm::smoothstep(0.4F * wave.reach, wave.reach, distance));
    const float angle = glm::dot(place, wave.frequency);
    footing.height += height * std::sin(angle);
    footing.slope += height * std::cos(angle) * wave.frequency;
  }
  return footing;
}

Mesh makeGround(std::uint32_t material, float detail) {
  Mesh mesh{.name = "ground"};
  mesh.addDisc(glm::vec2(240.0F, 320.0F) * detail, kNearRadius, kRadius, material, pointAt);
  return mesh;
}

}  // namespace app::demos::mechs
