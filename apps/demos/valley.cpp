// A lake among mountains, with forest on its shores. The terrain's shadows are baked into vertex colours.
#include <array>
#include <numbers>

#include "demos/demos.h"
#include "demos/nature.h"
#include "demos/noise.h"
#include "demos/terrain.h"

namespace app::demos {
namespace {

constexpr float kValleySide = 2400.0F;
constexpr float kTurn = 2.0F * std::numbers::pi_v<float>;
constexpr std::uint32_t kVariants = 3;

/// The lake's surface is at zero.
float valleyHeight(glm::vec2 place) {
  const glm::vec3 flat(place, 0.0F);
  const float across = place.x + (150.0F * std::sin(place.y / 330.0F)) + (70.0F * noise(flat / 260.0F));
  const float from_middle = glm::length(glm::vec2(across, glm::max(100.0F - place.y, 0.0F) * 0.8F));
  const float wall = glm::smoothstep(40.0F, 820.0F, from_middle);
  const float crags = ridgedNoise((place / 640.0F) + glm::vec2(3.3F, 7.9F), 9);
  return (wall * (130.0F + (430.0F * crags))) + (9.0F * fractalNoise(flat / 110.0F, 5)) - 15.0F;
}

/// How well trees grow at a point, from 0 to 1.
float forestAt(const Terrain& terrain, const glm::vec3& point) {
  const float patches = fractalNoise(point / 130.0F, 3);
  return glm::smoothstep(2.0F, 6.0F, point.y) * (1.0F - glm::smoothstep(90.0F, 190.0F, point.y - (60.0F * patches))) *
         glm::smoothstep(0.66F, 0.8F, terrain.normalAt({point.x, point.z}).y) * glm::smoothstep(-0.3F, 0.1F, patches);
}

glm::vec3 valleyColor(const Terrain& terrain, const glm::vec3& point) {
  const float level = terrain.normalAt({point.x, point.z}).y;
  const float mottle = fractalNoise(point / 45.0F, 4);
  const float strata = noise(point / glm::vec3(160.0F, 7.0F, 160.0F));
  const glm::vec3 rock = glm::vec3(0.19F, 0.17F, 0.155F) * (1.0F + (0.3F * strata) + (0.2F * mottle));
  const glm::vec3 grass =
      glm::mix(glm::vec3(0.085F, 0.15F, 0.03F), glm::vec3(0.17F, 0.18F, 0.045F), 0.5F + (0.5F * mottle));

  glm::vec3 color = glm::mix(rock, grass, glm::smoothstep(0.62F, 0.8F, level + (0.08F * mottle) - (point.y / 2600.0F)));
  color = glm::mix(color, glm::vec3(0.025F, 0.04F, 0.018F), 0.85F * forestAt(terrain, point));
  color = glm::mix(glm::vec3(0.3F, 0.27F, 0.2F), color, glm::smoothstep(0.3F, 1.6F, point.y));
  const float snow = glm::smoothstep(0.0F, 25.0F, point.y + (40.0F * mottle) + (330.0F * level) - 530.0F);
  return glm::mix(color, glm::vec3(0.9F, 0.92F, 0.96F), snow);
}

void addLake(Model& model, const Terrain& terrain) {
  constexpr std::uint32_t kCells = 256;
  Mesh lake{.name = "lake"};
  lake.addGrid({kCells, 2 * kCells}, model.addMaterial(glm::vec3(1.0F), 0.2F, 0.3F),
               [&](std::uint32_t column, std::uint32_t row) {
                 const glm::vec2 place = glm::vec2(-500.0F, kValleySide / 2.0F) +
                                         (glm::vec2(column, row) * glm::vec2(1000.0F, -850.0F) / float{kCells});
                 const float deep = glm::smoothstep(0.0F, 7.0F, -terrain.heightAt(place));
                 const glm::vec3 position(place.x, 0.12F * noise(glm::vec3(place / glm::vec2(14.0F, 6.0F), 0.0F)),
                                          place.y);
                 return Point{position, glm::mix(glm::vec3(0.1F, 0.27F, 0.24F), glm::vec3(0.012F, 0.11F, 0.16F), deep)};
               });
  model.place(model.addMesh(std::move(lake)), glm::dmat4(1.0));
}

/// Each variant comes in the sun and in the shade.
void scatter(Model& model, const Terrain& terrain, std::uint32_t material) {
  constexpr std::array<glm::vec3, kVariants> kNeedles{
      {{0.04F, 0.095F, 0.035F}, {0.07F, 0.125F, 0.03F}, {0.3F, 0.2F, 0.03F}}};
  std::vector<std::uint32_t> trees;
  std::vector<std::uint32_t> boulders;
  for (std::uint32_t i = 0; i < kVariants; ++i) {
    for (const glm::vec3 light : {glm::vec3(1.0F), 1.5F * kShadowTint}) {
      trees.push_back(model.addMesh(makeConifer(i, kNeedles[i] * light, material)));
      boulders.push_back(model.addMesh(makeBoulder(i, 40, glm::vec3(0.24F, 0.225F, 0.21F) * light, material)));
    }
  }

  Random random(1);
  for (int attempt = 0; attempt < 90'000; ++attempt) {
    const glm::vec3 point =
        terrain.pointAt(glm::vec2{random.between(-0.5F, 0.5F), random.between(-0.5F, 0.5F)} * kValleySide);
    const std::uint32_t shade = terrain.sunAt(point + glm::vec3(0.0F, 6.0F, 0.0F)) < 0.5F ? 1 : 0;
    const float yaw = random.between(0.0F, kTurn);
    const float size = random.between(0.0F, 1.0F);
    if (random.between(0.0F, 1.0F) < forestAt(terrain, point)) {
      const std::uint32_t variant = noise(point / 70.0F) > random.between(0.2F, 0.9F) ? 2 : random.below(2);
      model.place(trees[(2 * variant) + shade], point, yaw, glm::vec3(13.0F + (14.0F * size)));
    } else if (point.y > -1.5F && point.y < 60.0F && random.below(3) == 0) {
      model.place(boulders[(2 * random.below(kVariants)) + shade], point, yaw,
                  glm::vec3(1.2F, 0.8F, 1.0F) * (0.8F + (4.0F * size * size * size)));
    }
  }
}

}  // namespace

myriad::Source makeValley(double size) {
  const Terrain terrain(kValleySide, static_cast<std::uint32_t>(1024.0 * std::sqrt(size)), valleyHeight);
  Model model;
  const std::uint32_t matt = model.addMaterial(glm::vec3(1.0F), 0.95F, 0.0F);
  model.place(model.addMesh(terrain.toMesh(matt, [&](const glm::vec3& point) { return valleyColor(terrain, point); })),
              glm::dmat4(1.0));
  addLake(model, terrain);
  scatter(model, terrain, matt);

  const auto above = [&](glm::vec2 place, float height) {
    return glm::vec3(place.x, glm::max(terrain.heightAt(place), 0.0F) + height, place.y);
  };
  model.addCamera("overlook", above({-330.0F, 860.0F}, 75.0F), {40.0, 120.0, -300.0}, 48.0);
  model.addCamera("shore", above({-60.0F, 420.0F}, 14.0F), {220.0, 120.0, -200.0}, 55.0);
  model.addCamera("summit", above({200.0F, -260.0F}, 130.0F), {-330.0, 110.0, 600.0}, 50.0);
  return model.toSource();
}

}  // namespace app::demos
