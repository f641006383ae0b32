// Builds the meshes that Myriad's demos do not have. This runs when the game is built, so the game links no builder.
//
//   make_props DETAIL OUT.myr
#include <glm/gtc/color_space.hpp>
#include <iostream>
#include <myriad/handles.hpp>

#include "game/common/call.h"
#include "game/common/land.h"
#include "game/content/shapes.h"

namespace game {
namespace {

enum Material : uint8_t { kSoil, kGlass, kWhite, kDark, kPlate, kLamp, kFire, kCloth };

constexpr auto kMaterials = std::to_array<MyrMaterial>({
    {.name = "soil", .base_color = {1.0F, 1.0F, 1.0F, 1.0F}, .roughness = 1.0F},
    {.alpha_mode = MYR_ALPHA_BLEND,
     .name = "glass",
     .base_color = {0.35F, 0.7F, 0.8F, 0.25F},
     .metallic = 0.6F,
     .roughness = 0.1F,
     .double_sided = true},
    {.name = "white", .base_color = {0.8F, 0.8F, 0.76F, 1.0F}, .roughness = 0.5F},
    {.name = "dark", .base_color = {0.05F, 0.055F, 0.065F, 1.0F}, .metallic = 0.3F, .roughness = 0.5F},
    {.name = "plate", .base_color = {0.17F, 0.19F, 0.22F, 1.0F}, .metallic = 0.2F, .roughness = 0.6F},
    {.name = "lamp", .base_color = {0.15F, 1.1F, 1.8F, 1.0F}, .unlit = true},
    {.name = "fire", .base_color = {1.9F, 0.8F, 0.05F, 1.0F}, .unlit = true},
    {.name = "cloth", .base_color = {1.0F, 1.0F, 1.0F, 1.0F}, .roughness = 0.9F, .double_sided = true},
});

glm::vec3 groundColorAt(const glm::vec3& point) {
  const glm::vec2 place = placeOf(point);
  const float distance = glm::length(place);
  const float mottle = (0.6F * glm::simplex(place / 17.0F)) + (0.4F * glm::simplex(place / 5.0F));
  glm::vec3 color = glm::mix(glm::vec3(0.085F, 0.15F, 0.03F), {0.16F, 0.2F, 0.05F}, 0.5F + (0.5F * mottle));
  color *= glm::mix(glm::vec3(1.0F), {0.42F, 0.46F, 0.62F}, woodsAt(place));
  color = glm::mix(glm::vec3(0.3F, 0.26F, 0.18F), color, glm::smoothstep(0.1F, 0.5F, point.y - kWaterLevel));
  if (distance < 450.0F) return color;

  const float slope = std::abs(heightAt(place * (1.0F + (15.0F / distance))) - point.y) / 15.0F;
  const float height = point.y + (35.0F * glm::simplex(place / 110.0F));
  const glm::vec3 rock = glm::vec3(0.15F, 0.14F, 0.13F) * (1.0F + (0.3F * mottle));
  color = glm::mix(color, rock, glm::smoothstep(150.0F, 200.0F, height + (90.0F * slope)));
  return glm::mix(color, glm::vec3(0.9F), glm::smoothstep(230.0F, 260.0F, height - (70.0F * slope)));
}

/// Its cells grow with their distance from the middle.
Shapes makeGround(uint32_t cells) {
  Shapes ground{.name = "ground"};
  for (uint32_t i = 0; i < (cells + 1) * (cells + 1); ++i) {
    const glm::vec2 share = glm::vec2(glm::uvec2(i % (cells + 1), i / (cells + 1))) / static_cast<float>(cells);
    const glm::vec3 point = onGround(90.0F * glm::sinh(7.4F * (share - 0.5F)));
    ground.positions.push_back(point);
    ground.colors.emplace_back(255.0F * glm::convertLinearToSRGB(groundColorAt(point)), 255);
  }
  ground.addGrid(glm::uvec2(cells), kSoil);
  return ground;
}

void addPane(Shapes& shapes, const Quad& corners, float bar, Material frame) {
  shapes.addQuad(corners, kGlass);
  for (std::size_t i = 0; i < corners.size(); ++i) {
    shapes.addBeam(corners.at(i), corners.at((i + 1) % corners.size()), glm::vec2(bar), frame);
  }
}

/// Each pane is a piece, with its frame.
Shapes makeGlasshouse() {
  Shapes house{.name = "glasshouse"};
  const auto add = [&](Quad corners) {
    const glm::vec3 middle = (corners[0] + corners[1] + corners[2] + corners[3]) / 4.0F;
    for (glm::vec3& corner : corners) corner = glm::mix(corner, middle, 0.04F);
    addPane(house, corners, 0.05F, kWhite);
    house.endPiece();
  };
  // Half of its section, from the ground to the ridge, as z and y.
  constexpr std::array<glm::vec2, 5> kSection{{{4.0F, 0.0F}, {4.0F, 2.2F}, {4.0F, 4.4F}, {2.3F, 6.1F}, {0.0F, 7.0F}}};
  for (const float side : {1.0F, -1.0F}) {
    const auto at = [&](float x, glm::vec2 point) { return glm::vec3(x, point.y, side * point.x); };
    for (std::size_t i = 0; i + 1 < kSection.size(); ++i) {
      const glm::vec2 low = kSection.at(i);
      const glm::vec2 high = kSection.at(i + 1);
      for (const float x : {-6.0F, -4.0F, -2.0F, 0.0F, 2.0F, 4.0F}) {
        add({at(x, low), at(x + 2.0F, low), at(x + 2.0F, high), at(x, high)});
      }
      const glm::vec2 top = high.x > 0.0F ? high : (low + high) / 2.0F;
      for (const float x : {-6.0F, 6.0F}) add({at(x, {0.0F, low.y}), at(x, low), at(x, top), at(x, {0.0F, high.y})});
    }
  }
  return house;
}

/// Around an eye at the origin, which looks along +Z.
Shapes makeCockpit() {
  Shapes cockpit{.name = "cockpit"};
  for (const float side : {1.0F, -1.0F}) {
    const auto at = [&](float x, float y, float z) { return glm::vec3(side * x, y, z); };
    addPane(cockpit, {at(0.95F, -0.5F, 1.3F), at(1.3F, -0.42F, 0.8F), at(1.3F, 0.5F, 0.8F), at(1.12F, 0.42F, 1.3F)},
            0.022F, kDark);
    cockpit.addBeam(at(1.12F, 0.42F, 1.3F), at(0.6F, 0.72F, 1.3F), {0.04F, 0.03F}, kDark);
    cockpit.addBeam(at(0.0F, 0.72F, 1.3F), at(0.62F, 0.72F, 1.3F), {0.04F, 0.03F}, kDark);
    cockpit.addBeam(at(0.0F, -0.76F, 1.3F), at(0.55F, -0.76F, 1.3F), {0.12F, 0.15F}, kPlate);
    cockpit.addBeam(at(0.48F, -0.76F, 1.3F), at(1.4F, -0.55F, 1.0F), {0.12F, 0.15F}, kDark);
    for (const float x : {0.29F, 0.35F, 0.41F}) {
      cockpit.addBeam(at(x, -0.635F, 1.18F), at(x + 0.04F, -0.635F, 1.18F), {0.01F, 0.008F}, x < 0.4F ? kLamp : kFire);
    }
  }
  return cockpit;
}

/// The garage's floor: twelve plates in a ring of light.
Shapes makeTurntable() {
  constexpr int kPlates = 12;
  Shapes table{.name = "turntable"};
  for (int plate = 0; plate < kPlates; ++plate) {
    const auto at = [&](float along, float radius) {
      const glm::vec2 place = radius * aheadOf(glm::two_pi<float>() * (static_cast<float>(plate) + along) / kPlates);
      return glm::vec3(place.x, 0.0F, place.y);
    };
    table.addQuad({at(0.01F, 0.05F), at(0.01F, 6.0F), at(0.99F, 6.0F), at(0.99F, 0.05F)}, kPlate);
    table.addBeam(at(0.0F, 6.2F), at(1.0F, 6.2F), {0.22F, 0.08F}, kDark);
    table.addBeam(at(0.15F, 5.6F), at(0.85F, 5.6F), {0.04F, 0.02F}, kLamp);
  }
  return table;
}

/// Flat, and 4 metres along X from its pole. Its shader makes it wave, which takes vertices.
Shapes makeFlag() {
  constexpr glm::uvec2 kCells{24, 12};
  Shapes flag{.name = "flag"};
  for (uint32_t i = 0; i < (kCells.x + 1) * (kCells.y + 1); ++i) {
    const glm::vec2 share = glm::vec2(glm::uvec2(i % (kCells.x + 1), i / (kCells.x + 1))) / glm::vec2(kCells);
    flag.positions.emplace_back(share * glm::vec2(4.0F, -2.4F), 0.0F);
  }
  flag.addGrid(kCells, kCloth);
  return flag;
}

Shapes makeRod(const char* name, const glm::vec3& end, float radius, Material material) {
  Shapes rod{.name = name};
  rod.addBeam({}, end, glm::vec2(radius), material);
  return rod;
}

void buildProps(double detail, const char* path) {
  const std::array shapes{makeGround(static_cast<uint32_t>(std::clamp(1200.0 * std::sqrt(detail), 128.0, 512.0))),
                          makeGlasshouse(),
                          makeCockpit(),
                          makeTurntable(),
                          makeFlag(),
                          makeRod("pole", {0.0F, -13.0F, 0.0F}, 0.08F, kWhite),
                          makeRod("blue bolt", {0.0F, 0.0F, -3.5F}, 0.08F, kLamp),
                          makeRod("red bolt", {0.0F, 0.0F, -2.0F}, 0.09F, kFire),
                          makeRod("spark", {0.0F, 0.0F, 0.45F}, 0.045F, kFire)};
  std::vector<MyrTriangleMesh> meshes(shapes.size());
  std::ranges::transform(shapes, meshes.begin(), &Shapes::describe);
  auto materials = kMaterials;
  for (MyrMaterial& material : materials) material.struct_size = sizeof material;

  const MyrSourceDesc desc{.struct_size = sizeof desc,
                           .mesh_count = countOf(meshes),
                           .material_count = countOf(materials),
                           .meshes = meshes.data(),
                           .materials = materials.data()};
  const myriad::Source source(get<MyrSource*>(myrCreateSource, &desc));
  const MyrBuildDesc build{.struct_size = sizeof build, .path = path, .foliage = MYR_FOLIAGE_NONE};
  call(myrBuildAsset, source.get(), &build);
}

}  // namespace
}  // namespace game

int main(int argc, char** argv) try {
  if (argc != 3) throw std::runtime_error("usage: make_props DETAIL OUT.myr");
  game::buildProps(std::stod(argv[1]), argv[2]);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
