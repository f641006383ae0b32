#include "demos/forest/land.h"

#include "demos/noise.h"

namespace app::demos::forest {
namespace {

constexpr float kRadius = 3600.0F;
constexpr float kFoothills = 950.0F;  ///< How far out the mountains begin.
constexpr glm::vec2 kMeadow{0.0F, 32.0F};
constexpr glm::vec2 kMeadowReach{33.0F, 60.0F};
constexpr glm::vec2 kLake{-170.0F, -330.0F};
constexpr glm::vec2 kLakeReach{230.0F, 130.0F};
constexpr glm::vec2 kIsland{-150.0F, -350.0F};
constexpr float kWater = -3.0F;

/// About 1 on the shore, and 0 in the middle.
float fromLake(glm::vec2 place) {
  const float island = 1.25F * (1.0F - glm::smoothstep(0.0F, 75.0F, glm::distance(place, kIsland)));
  return glm::length((place - kLake) / kLakeReach) + (0.34F * fractalNoise({place / 90.0F, 4.5F}, 2)) + island;
}

/// Rock where it is high or steep, and snow where it is higher and not too steep.
glm::vec3 mountainAt(const glm::vec3& point, const glm::vec3& pasture) {
  constexpr float kRun = 12.0F;
  const glm::vec2 rise(heightAt({point.x + kRun, point.z}) - point.y, heightAt({point.x, point.z + kRun}) - point.y);
  const float slope = glm::length(rise) / kRun;
  const float streaks = fractalNoise(point / glm::vec3(60.0F, 140.0F, 60.0F), 3);
  const float bare = glm::smoothstep(400.0F, 440.0F, point.y + (170.0F * streaks) + (190.0F * slope));
  const float snow = glm::smoothstep(490.0F, 520.0F, point.y + (150.0F * streaks) - (130.0F * slope));
  const glm::vec3 rock = glm::vec3(0.15F, 0.14F, 0.125F) * (1.0F + (0.7F * streaks));
  return glm::mix(glm::mix(pasture, rock, bare), glm::vec3(0.9F), snow);
}

Point groundAt(glm::vec2 place) {
  const float distance = glm::length(place);
  const glm::vec3 point(place.x, heightAt(place), place.y);
  const float mottle = fractalNoise(point / (9.0F + (0.06F * distance)), 3);
  const glm::vec3 turf = glm::mix(glm::vec3(0.085F, 0.14F, 0.03F), {0.16F, 0.18F, 0.05F}, 0.5F + (0.5F * mottle));
  const glm::vec3 litter = glm::mix(glm::vec3(0.04F, 0.065F, 0.025F), {0.07F, 0.065F, 0.03F}, 0.5F + (0.5F * mottle));
  glm::vec3 color = glm::mix(turf, litter, woodsAt(place));
  color = glm::mix(glm::vec3(0.3F, 0.27F, 0.2F), color, glm::smoothstep(0.0F, 1.2F, point.y - kWater));

  color = glm::mix(color, glm::vec3(0.26F, 0.19F, 0.11F) * (1.0F + (0.3F * noise(point))), trackAt(place));
  if (distance > kFoothills) color = mountainAt(point, color);
  const float haze = 0.45F * glm::smoothstep(1400.0F, 3200.0F, distance);
  return {point, glm::mix(color, glm::vec3(0.26F, 0.34F, 0.48F), haze)};
}

}  // namespace

float heightAt(glm::vec2 place) {
  const float distance = glm::length(place);
  const float swells = 0.7F * noise({place / 30.0F, 1.5F}) * glm::smoothstep(22.0F, 45.0F, distance) *
                       (1.0F - glm::smoothstep(100.0F, 300.0F, distance));
  const float hills =
      glm::smoothstep(50.0F, 620.0F, distance) * (56.0F + (44.0F * fractalNoise({place / 520.0F, 0.4F}, 2)));
  const float wall = glm::smoothstep(kFoothills, 2750.0F, distance);
  const float mountains = wall > 0.0F ? wall * (120.0F + (800.0F * ridgedNoise((place / 1500.0F) + 2.3F, 8))) : 0.0F;
  const float shore = fromLake(place);
  return glm::mix(kWater - (6.0F * (1.0F - glm::min(shore, 1.0F))), swells + std::max(hills, 0.0F) + mountains,
                  glm::smoothstep(0.9F, 2.1F, shore));
}

float woodsAt(glm::vec2 place) {
  const float meadow = glm::length((place - kMeadow) / kMeadowReach) + (0.12F * noise({place / 17.0F, 7.5F}));
  const float glades = noise({place / 130.0F, 9.5F}) * glm::smoothstep(120.0F, 200.0F, glm::length(place));
  const float tree_line = kWoodsRadius - 120.0F + (110.0F * noise({place / 140.0F, 8.5F}));
  return (1.0F - glm::smoothstep(tree_line - 120.0F, tree_line, glm::length(place))) *
         glm::smoothstep(0.92F, 1.08F, meadow) * glm::smoothstep(1.06F, 1.12F, fromLake(place)) *
         (1.0F - glm::smoothstep(0.52F, 0.62F, glades));
}

float trackAt(glm::vec2 place) {
  if (place.y < -4.0F || place.y > 110.0F) return 0.0F;
  const float middle = 1.0F - (0.055F * place.y) + (2.4F * std::sin(place.y / 8.0F));
  return 1.0F - glm::smoothstep(0.9F, 2.0F, std::abs(place.x - middle));
}

void addLand(Model& model, float detail) {
  Mesh ground{.name = "ground"};
  ground.addDisc(glm::vec2(480.0F, 800.0F) * detail, 60.0F, kRadius,
                 model.addMaterial({.name = "ground", .base_color = {1.0F, 1.0F, 1.0F, 1.0F}, .roughness = 1.0F}),
                 groundAt);
  model.place(model.addMesh(std::move(ground)), glm::dmat4(1.0));

  Mesh lake{.name = "lake"};
  const MyrMaterial water{
      .name = "water", .base_color = {0.03F, 0.13F, 0.18F, 1.0F}, .metallic = 0.3F, .roughness = 0.15F};
  lake.addDisc({2, 24}, 1.0F, 2.5F, model.addMaterial(water), [](glm::vec2 offset) {
    const glm::vec2 place = kLake + (offset * kLakeReach);
    return Point{{place.x, kWater, place.y}};
  });
  model.place(model.addMesh(std::move(lake)), glm::dmat4(1.0));
}

}  // namespace app::demos::forest
