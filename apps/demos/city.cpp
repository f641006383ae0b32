// A city on a river, ringed by mountains. At size 1 it has a dozen kinds of building; at 32 it has 384, and 100 million
// unique triangles.
#include <algorithm>
#include <numbers>

#include "demos/building.h"
#include "demos/demos.h"
#include "demos/nature.h"
#include "demos/noise.h"
#include "demos/terrain.h"

namespace app::demos {
namespace {

constexpr float kSide = 20'000.0F;
constexpr float kRadius = 5'900.0F;
/// From one street's middle to the next. One runs along each axis.
constexpr float kBlock = 82.0F;
constexpr float kLot = 15.5F;  ///< From a block's centre to a building's.
constexpr float kGround = -1.5F;
constexpr float kWater = -6.0F;
constexpr std::uint32_t kBuildingTriangles = 200'000;

/// How far a place is from the river, which widens to the east.
float fromRiver(glm::vec2 place) {
  return std::abs(place.y - 900.0F - (330.0F * std::sin(place.x / 900.0F))) - 110.0F -
         (0.02F * std::abs(place.x + 2000.0F));
}

float heightOf(glm::vec2 place) {
  const float outside = glm::smoothstep(kRadius + 80.0F, 8'800.0F, glm::length(place));
  const float land = kGround + (outside * 1'500.0F * ridgedNoise((place / 3'000.0F) + 5.2F, 10));
  return glm::mix(-16.0F, land, glm::smoothstep(-40.0F, 30.0F + (1'500.0F * outside), fromRiver(place)));
}

glm::vec3 groundColor(const Terrain& terrain, const glm::vec3& point) {
  const float level = terrain.normalAt({point.x, point.z}).y;
  const float mottle = fractalNoise(point / 260.0F, 4);
  const glm::vec3 green =
      glm::mix(glm::vec3(0.04F, 0.085F, 0.03F), glm::vec3(0.13F, 0.17F, 0.05F), 0.5F + (0.5F * mottle));
  glm::vec3 color =
      glm::mix(glm::vec3(0.2F, 0.18F, 0.17F), green, glm::smoothstep(0.6F, 0.85F, level - (point.y / 4'000.0F)));
  color = glm::mix(color, glm::vec3(0.9F),
                   glm::smoothstep(0.0F, 80.0F, point.y + (120.0F * mottle) + (500.0F * level) - 1'250.0F));
  return glm::mix(color, glm::vec3(0.3F, 0.36F, 0.46F),
                  0.5F * glm::smoothstep(kRadius, 11'000.0F, glm::length(point)));  // haze
}

/// Half of each street around a block, its kerbs and its pavement, with a lawn if it is a park.
Mesh makeBlock(bool park, std::uint32_t material) {
  constexpr float kKerb = 33.5F;
  std::vector<float> lines{-kBlock / 2.0F, -40.85F, -40.83F, -kKerb - 0.03F, -kKerb, -30.52F, -30.5F};
  for (int dash = -9; dash < 0; ++dash) {
    lines.insert(lines.end(), {(3.0F * static_cast<float>(dash)) - 0.02F, 3.0F * static_cast<float>(dash)});
  }
  for (std::size_t i = lines.size(); i-- > 0;) lines.push_back(-lines[i]);

  Mesh mesh{.name = park ? "park" : "block"};
  mesh.addGrid(
      glm::uvec2(static_cast<std::uint32_t>(lines.size() - 1)), material, [&](std::uint32_t column, std::uint32_t row) {
        const glm::vec2 place(lines[column], -lines[row]);
        const float out = glm::max(std::abs(place.x), std::abs(place.y));
        const float along = glm::min(std::abs(place.x), std::abs(place.y));
        const bool painted = out > 40.84F && along < 28.0F && static_cast<int>((along - 0.01F) / 3.0F) % 2 == 0;
        if (out > kKerb) {
          return Point{{place.x, 0.0F, place.y},
                       painted ? glm::vec3(0.4F, 0.38F, 0.3F) : glm::vec3(0.03F, 0.032F, 0.038F)};
        }
        return Point{{place.x, 0.15F, place.y},
                     park && out < 30.51F ? glm::vec3(0.06F, 0.13F, 0.03F) : glm::vec3(0.13F, 0.13F, 0.135F)};
      });
  return mesh;
}

/// From the lowest to the tallest.
std::vector<std::uint32_t> addBuildings(Model& model, std::uint32_t count, std::uint32_t material) {
  std::vector<Mesh> meshes(count);
  forEachInParallel(count, [&](std::uint32_t i) {
    const float rank = (static_cast<float>(i) + 0.5F) / static_cast<float>(count);
    meshes[i] = makeBuilding(i + 1, static_cast<std::uint32_t>(4.0F + (12.0F * rank) + (36.0F * std::pow(rank, 4.0F))),
                             kBuildingTriangles, material);
  });
  std::vector<std::uint32_t> kinds;
  kinds.reserve(count);
  for (Mesh& mesh : meshes) kinds.push_back(model.addMesh(std::move(mesh)));
  return kinds;
}

void layOutBlocks(Model& model, const std::vector<std::uint32_t>& buildings, std::uint32_t material) {
  const std::array blocks{model.addMesh(makeBlock(false, material)), model.addMesh(makeBlock(true, material))};
  const std::array trees{model.addMesh(makeConifer(1, {0.05F, 0.12F, 0.035F}, material)),
                         model.addMesh(makeConifer(2, {0.1F, 0.14F, 0.03F}, material))};
  const auto across = static_cast<int>(kRadius / kBlock);
  Random random(1);
  for (int i = 0; i < 4 * across * across; ++i) {
    const glm::vec2 place = (glm::vec2(glm::ivec2(i % (2 * across), i / (2 * across)) - across) + 0.5F) * kBlock;
    const glm::vec3 center(place.x, 0.0F, place.y);
    if (glm::length(place) > kRadius || fromRiver(place) < 75.0F) continue;
    const bool park = noise(center / 420.0F) > 0.55F || random.below(40) == 0;
    model.place(blocks[park ? 1 : 0], center, 0.0F, glm::vec3(1.0F));

    for (int tree = 0; park && tree < 14; ++tree) {
      const glm::vec3 offset{random.between(-27.0F, 27.0F), 0.0F, random.between(-27.0F, 27.0F)};
      model.place(trees[random.below(2)], center + offset, offset.x, glm::vec3(random.between(12.0F, 22.0F)));
    }
    // Towers gather in the middle, and in a few other districts.
    const float downtown = glm::max(1.25F - (glm::length(place - glm::vec2(150.0F, -150.0F)) / 1'100.0F),
                                    1.3F * noise((center / 1'500.0F) + 3.0F));
    const float tallest = glm::clamp(0.5F + (0.6F * downtown), 0.5F, 1.0F);
    for (int lot = 0; !park && lot < 4; ++lot) {
      const float rank = random.between(random.below(2) == 0 ? tallest - 0.5F : 0.0F, tallest);
      const glm::vec3 offset = kLot * glm::vec3(lot % 2 == 0 ? -1.0F : 1.0F, 0.0F, lot < 2 ? -1.0F : 1.0F);
      const float yaw = static_cast<float>(random.below(4)) * std::numbers::pi_v<float> / 2.0F;
      model.place(buildings[std::min(static_cast<std::size_t>(rank * static_cast<float>(buildings.size())),
                                     buildings.size() - 1)],
                  center + offset, yaw, {1.0F, random.between(0.9F, 1.15F), 1.0F});
    }
  }
}

}  // namespace

myriad::Source makeCity(double size) {
  Model model;
  const std::uint32_t matt = model.addMaterial(glm::vec3(1.0F), 0.9F, 0.0F);
  const Terrain terrain(kSide, static_cast<std::uint32_t>(400.0 * std::sqrt(size)), heightOf);
  model.place(model.addMesh(terrain.toMesh(matt, [&](const glm::vec3& point) { return groundColor(terrain, point); })),
              glm::dmat4(1.0));
  Mesh river{.name = "river"};
  river.addGrid({64, 8}, model.addMaterial({0.015F, 0.1F, 0.15F}, 0.25F, 0.3F),
                [](std::uint32_t column, std::uint32_t row) {
                  return Point{{((static_cast<float>(column) / 64.0F) - 0.5F) * kSide, kWater,
                                2'000.0F - (275.0F * static_cast<float>(row))}};
                });
  model.place(model.addMesh(std::move(river)), glm::dmat4(1.0));
  const auto kinds = static_cast<std::uint32_t>(std::max(std::round(12.0 * size), 1.0));
  layOutBlocks(model, addBuildings(model, kinds, model.addMaterial(glm::vec3(1.0F), 0.6F, 0.0F)), matt);

  // In this order they are a flight: over the river, down the middle of a street, and up again.
  model.addCamera("skyline", {620.0, 190.0, 1'330.0}, {60.0, 70.0, 0.0}, 50.0);
  model.addCamera("river", {0.0, 120.0, 900.0}, {0.0, 60.0, 0.0}, 50.0);
  model.addCamera("bank", {0.0, 40.0, 600.0}, {0.0, 40.0, 0.0}, 50.0);
  model.addCamera("street", {0.0, 9.0, 300.0}, {25.0, 45.0, 0.0}, 50.0);
  model.addCamera("downtown", {0.0, 25.0, 0.0}, {-40.0, 60.0, -300.0}, 50.0);
  model.addCamera("towers", {0.0, 130.0, -300.0}, {150.0, 90.0, -600.0}, 50.0);
  model.addCamera("roofs", {0.0, 300.0, -600.0}, {600.0, 60.0, -700.0}, 50.0);
  model.addCamera("aerial", {0.0, 520.0, -900.0}, {600.0, 0.0, 100.0}, 50.0);
  return model.toSource();
}

}  // namespace app::demos
