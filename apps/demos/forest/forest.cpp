// The model of `demo:forest`.
#include "demos/forest/forest.h"

#include "demos/demos.h"
#include "demos/forest/land.h"
#include "demos/forest/masonry.h"
#include "demos/forest/planting.h"
#include "demos/mechs/troop.h"
#include "demos/nature.h"

namespace app::demos {
namespace forest {
namespace {

void addSpecies(Model& model, double size) {
  constexpr std::uint32_t kCardTexels = 256;
  const MyrMaterial leaf{
      .name = "leaf", .base_color = {1.0F, 1.0F, 1.0F, 1.0F}, .roughness = 0.7F, .double_sided = true};
  MyrMaterial card = leaf;
  card.name = "needles";
  card.alpha_mode = MYR_ALPHA_MASK;
  card.alpha_cutoff = 0.4F;
  card.base_color_map = {
      .present = true,
      .image = model.addImage(glm::uvec2(kCardTexels), MYR_IMAGE_COLOR,
                              [](glm::vec2 texel) { return sprayAt((texel + 0.5F) / float{kCardTexels}); }),
      .wrap = {MYR_WRAP_CLAMP, MYR_WRAP_CLAMP}};
  const PlantMaterials materials{
      model.addMaterial({.name = "bark", .base_color = {1.0F, 1.0F, 1.0F, 1.0F}, .roughness = 0.95F}),
      model.addMaterial(leaf), model.addMaterial(card)};
  std::vector<Mesh> meshes(kSpeciesCount);
  forEachInParallel(kSpeciesCount,
                    [&](std::uint32_t i) { meshes[i] = growSpecies(static_cast<Species>(i), size, materials); });
  for (Mesh& mesh : meshes) model.addMesh(std::move(mesh));
}

void addTracer(Model& model) {
  const MyrMaterial glow{.name = "tracer", .base_color = {4.0F, 1.6F, 0.3F, 1.0F}, .unlit = true};
  Mesh tracer{.name = "tracer"};
  tracer.addClosedShape(1, model.addMaterial(glow), [](const glm::vec3& on_cube) {
    return Point{{0.03F * on_cube.x, 0.03F * on_cube.y, 0.5F + (0.5F * on_cube.z)}};
  });
  model.addMesh(std::move(tracer));
}

void addHamlet(Model& model, std::uint32_t stone) {
  for (const auto& [place, yaw, half_size, floors] : kHamlet) {
    Mesh building =
        half_size.x == half_size.y ? makeTower(half_size.x, floors, stone) : makeHouse(half_size, floors, stone);
    model.place(model.addMesh(std::move(building)), {place.x, 0.0F, place.y}, yaw, glm::vec3(1.0F));
  }
}

void addPlanting(Model& model, const Planting& planting, std::uint32_t boulder) {
  for (std::uint32_t species = 0; species < kSpeciesCount; ++species) {
    for (const auto& [position, yaw, scale] : planting.plants.at(species)) {
      model.place(kFirstPlantMesh + species, position, yaw, glm::vec3(scale));
    }
  }
  for (const auto& [position, yaw, scale] : planting.boulders) {
    model.place(boulder, position, yaw, glm::vec3(0.9F, 0.55F, 0.7F) * scale);
  }
}

}  // namespace
}  // namespace forest

myriad::Source makeForest(double size) {
  using namespace forest;
  const auto detail = static_cast<float>(std::sqrt(size));
  Model model;
  mechs::addLibrary(model, kLines, detail);
  addSpecies(model, size);
  addTracer(model);
  addLand(model, detail);
  const std::uint32_t stone =
      model.addMaterial({.name = "stone", .base_color = {1.0F, 1.0F, 1.0F, 1.0F}, .roughness = 0.9F});
  addHamlet(model, stone);

  const auto boulder_cells = static_cast<std::uint32_t>(40.0F * detail);
  addPlanting(model, planPlanting(size), model.addMesh(makeBoulder(1, boulder_cells, {0.27F, 0.25F, 0.21F}, stone)));

  const auto above = [](glm::vec2 place, float height) {
    return glm::vec3(place.x, heightAt(place) + height, place.y);
  };
  model.addCamera("ground", above(kEye, 2.2F), {-2.0, 10.0, 0.0}, 50.0);
  model.addCamera("close", above({-2.5F, 0.0F}, 1.7F), above(kOldestOak, 8.5F), 65.0);
  model.addCamera("aerial", {70.0, 108.0, 205.0}, {-40.0, 58.0, -130.0}, 55.0);
  return model.toSource();
}

}  // namespace app::demos
