#include "game/play/woods.h"

#include <array>

#include "game/common/land.h"
#include "game/common/layers.h"

namespace game {
namespace {

/// Enough to fell any tree.
constexpr float kNewtons = 4.0e5F;
/// Leaves are most of the triangles, and where a coarser level shows least.
constexpr float kLeafBias = 0.8F;

/// Evenly over a disc, as a sunflower sets its seeds, with `area` square metres for each.
glm::vec2 seedPlace(uint32_t seed, float area) {
  const double angle = std::fmod(2.399963229728653 * seed, glm::two_pi<double>());
  return std::sqrt(area * static_cast<float>(seed) / glm::pi<float>()) * aheadOf(static_cast<float>(angle));
}

uint32_t seedsWithin(float radius, float area) {
  return static_cast<uint32_t>(glm::pi<float>() * radius * radius / area);
}

}  // namespace

Woods::Woods(const Content& content, float density) : content_(&content) {
  std::ignore = content.place(content.props.mesh("ground"), glm::mat4(1.0F),
                              {.user_data = tagOf(Kind::kGround), .layers = kLandLayer});
  plantTrees(density);
  plantUndergrowth(density);
}

void Woods::plantTrees(float density) {
  constexpr float kArea = 85.0F;
  constexpr std::array kNames{"beech", "maple", "birch", "aspen", "beech", "larch", "spruce", "spruce"};
  std::array<Mesh, kNames.size()> species{};
  std::ranges::transform(kNames, species.begin(), [&](const char* name) { return content_->forest.mesh(name); });
  const MyrSpecies topples{.struct_size = sizeof topples, .fall = MYR_FALL_TOPPLE};
  for (const Mesh& mesh : species) call(myrSetSpecies, content_->renderer, mesh.asset, mesh.index, &topples);

  for (uint32_t seed = 0; seed < seedsWithin(glm::mix(kArenaRadius + 20.0F, 300.0F, density), kArea); ++seed) {
    const glm::vec2 place = seedPlace(seed, kArea) + placeOf(dice_.offset(3.0F));
    const bool open_land = fromLake(place) > 1.05F && glm::distance(place, kHamlet) > 36.0F;
    if (!open_land || dice_.between(-0.07F, 1.0F) > woodsAt(place)) continue;
    // Conifers, which come last, take the heights.
    const uint32_t kind = std::max(dice_.below(species.size()), heightAt(place) > dice_.between(2.0F, 20.0F) ? 5U : 0U);
    const bool in_arena = seed < seedsWithin(kArenaRadius + 20.0F, kArea);
    const MyrInstanceId tree = plant(
        species.at(kind), place, glm::vec3(dice_.between(0.7F, 1.15F)),
        {.lod_bias = kLeafBias, .user_data = in_arena ? tagOf(Kind::kTree, countOf(trees_)) : 0, .layers = kTreeLayer});
    if (!in_arena) continue;
    trees_.push_back(tree);
    places_.push_back(place);
  }
}

void Woods::plantUndergrowth(float density) {
  const Library& forest = content_->forest;
  const std::array grasses{forest.mesh("grass"), forest.mesh("daisies")};
  const Mesh fern = forest.mesh("fern");
  const Mesh bush = forest.mesh("hazel");
  const Mesh boulder = forest.mesh("boulder");
  const MyrInstanceOptions low{.draw_distance = 85.0F, .lod_bias = kLeafBias, .layers = kGrassLayer};
  const float area = 2.4F / density;
  for (uint32_t seed = 0; seed < seedsWithin(kArenaRadius + 10.0F, area); ++seed) {
    const glm::vec2 place = seedPlace(seed, area) + placeOf(dice_.offset(0.5F));
    const float above_water = heightAt(place) - kWaterLevel;
    const float woods = woodsAt(place);
    const float luck = dice_.between(0.0F, 1.0F);
    const glm::vec3 scale(dice_.between(1.0F, 1.8F));
    if (luck > (std::abs(above_water) < 0.4F ? 0.92F : 0.997F)) {
      plant(boulder, place, scale * scale * glm::vec3(0.5F, 0.35F, 0.4F), {.layers = kLandLayer});
    } else if (above_water < 0.4F) {
      continue;
    } else if (luck < 0.002F + (0.15F * woods * (1.0F - woods))) {
      plant(bush, place, scale, {.lod_bias = kLeafBias, .layers = kLooseLayer});
    } else if (luck < 0.1F * woods) {
      plant(fern, place, scale, low);
    } else if (luck > 0.85F * woods) {
      plant(grasses.at(glm::perlin(place / 11.0F) > luck ? 1 : 0), place, {2.4F, scale.y, 2.4F}, low);
    }
  }
}

MyrInstanceId Woods::plant(const Mesh& mesh, glm::vec2 place, const glm::vec3& scale,
                           const MyrInstanceOptions& options) {
  const glm::mat4 transform = standing(onGround(place) - (0.1F * kUp), dice_.between(0.0F, glm::two_pi<float>()));
  return content_->place(mesh, glm::scale(transform, scale), options);
}

void Woods::push(const glm::vec3& bottom, const glm::vec3& top, float radius, const glm::vec3& moved) {
  MyrCollider collider{.struct_size = sizeof collider, .radius = radius, .force = kNewtons};
  store(bottom, collider.ends[0]);
  store(top, collider.ends[1]);
  for (float* end : collider.moved) store(moved, end);
  colliders_.push_back(collider);
}

void Woods::blast(const glm::vec3& position, float radius) {
  push(position, position, radius, {});
  colliders_.back().blast = true;
}

std::vector<glm::vec3> Woods::step(float seconds) {
  const MyrPlantStep step{.struct_size = sizeof step,
                          .seconds = seconds,
                          .wind = {6.0F, -2.0F},
                          .gusts = 0.5F,
                          .collider_count = countOf(colliders_),
                          .colliders = colliders_.data()};
  call(myrStepPlants, content_->renderer, &step);
  colliders_.clear();

  std::array<MyrPlantEvent, 128> events{{{.struct_size = sizeof(MyrPlantEvent)}}};
  const auto count = get<uint32_t>(myrTakePlantEvents, content_->renderer, countOf(events), events.data());
  std::vector<glm::vec3> breaks;
  for (const MyrPlantEvent& event : std::span(events).first(count)) {
    if (kindOf(event.user_data) == Kind::kTree) breaks.emplace_back(glm::make_vec3(event.position));
  }
  return breaks;
}

std::vector<MyrPlantState> Woods::brokenPlants() const {
  const auto count = get<uint32_t>(myrGetBrokenPlants, content_->renderer, 0U, nullptr);
  std::vector<MyrPlantState> states(count, {.struct_size = sizeof(MyrPlantState)});
  std::ignore = get<uint32_t>(myrGetBrokenPlants, content_->renderer, count, states.data());
  return states;
}

std::vector<FallenTree> Woods::fallen() const {
  std::vector<FallenTree> trees;
  for (const MyrPlantState& state : brokenPlants()) {
    const uint64_t tag = content_->tagOfInstance(state.plant);
    if (kindOf(tag) == Kind::kTree) trees.push_back({indexOf(tag), glm::make_vec2(state.direction)});
  }
  return trees;
}

void Woods::restore(const std::vector<FallenTree>& trees) {
  std::vector<MyrPlantState> states = brokenPlants();
  for (MyrPlantState& state : states) state.broken = false;
  for (const auto& [tree, direction] : trees) {
    states.push_back({.struct_size = sizeof(MyrPlantState),
                      .seconds = 10.0F,
                      .plant = trees_.at(tree),
                      .direction = {direction.x, direction.y},
                      .broken = true});
  }
  call(myrSetPlantStates, content_->renderer, countOf(states), states.data());
}

}  // namespace game
