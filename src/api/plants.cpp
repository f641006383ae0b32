#include <myriad/plants.h>

#include <glm/gtc/type_ptr.hpp>

#include "api/objects.h"
#include "api/renderer_object.h"
#include "scene/colliders.h"

using namespace myr;
using namespace myr::api;

namespace {

static_assert(MYR_PLANT_TOPPLED == layout::kToppledEvent && MYR_PLANT_CRUSHED == layout::kCrushedEvent);
static_assert(MYR_FALL_CRUSH == static_cast<int>(scene::Fall::kCrush));

constexpr std::uint32_t kMostColliders = 1U << 20U;
constexpr float kMostWind = 60.0F;
/// Metres, newtons and seconds stay within this, so that the squares of shaders do not overflow.
constexpr float kHuge = 1.0e9F;

/// Zero takes the fallback.
float upTo(float most, float value, float fallback, const char* name) {
  checkArgument(value >= 0.0F && value <= most && (value > 0.0F || fallback >= 0.0F),
                "{} must be above 0 and at most {}, not {}", name, most, value);
  return orDefault(value, fallback);
}

float positive(float value, const char* name) { return upTo(kHuge, value, -1.0F, name); }

scene::SpeciesOptions toOptions(const MyrSpecies& species) {
  constexpr scene::SpeciesOptions kUsual;
  return {.fall = static_cast<scene::Fall>(knownValue(species.fall, MYR_FALL_CRUSH, "the fall")),
          .strength = upTo(std::numeric_limits<float>::infinity(), species.strength, kUsual.strength, "the strength"),
          .stiffness = upTo(kHuge, species.stiffness, kUsual.stiffness, "the stiffness"),
          .reach = upTo(100.0F, species.reach, kUsual.reach, "the reach"),
          .stump = upTo(0.5F, species.stump, kUsual.stump, "the stump"),
          .frequency = upTo(100.0F, species.frequency, kUsual.frequency, "the frequency"),
          .damping = upTo(1.0F, species.damping, kUsual.damping, "the damping"),
          .sway = upTo(4.0F, species.sway, kUsual.sway, "the sway"),
          .still = species.still};
}

layout::Collider toCollider(const MyrCollider& from) {
  const glm::dvec3 first = glm::make_vec3(from.ends[0]);
  const layout::Collider collider{
      .place = first,
      .radius = positive(from.radius, "its radius"),
      .place_rest = first - glm::dvec3(glm::vec3(first)),
      .force = upTo(std::numeric_limits<float>::max(), from.force, -1.0F, "its force"),
      .to_second = glm::make_vec3(from.ends[1]) - first,
      .id = from.id,
      .first_moved = glm::make_vec3(from.moved[0]),
      .flags = (from.blast ? layout::kBlastCollider : 0) | (from.report_touches ? layout::kReportingCollider : 0),
      .second_moved = glm::make_vec3(from.moved[1])};
  for (const glm::vec3& vector : {collider.place, collider.to_second, collider.first_moved, collider.second_moved}) {
    checkArgument(glm::all(glm::lessThanEqual(glm::abs(vector), glm::vec3(kHuge))),
                  "its ends and their moves must be finite, and within {} metres", kHuge);
  }
  return collider;
}

scene::StepInput toInput(const MyrPlantStep& step) {
  scene::StepInput input{.seconds = positive(step.seconds, "a step's seconds"),
                         .wind = glm::make_vec2(step.wind),
                         .gusts = upTo(1.0F, step.gusts, 0.0F, "gusts")};
  checkArgument(glm::length(input.wind) <= kMostWind, "the wind must be finite, and at most {} m/s", kMostWind);
  checkArgument(step.collider_count <= kMostColliders, "a step has at most {} colliders", kMostColliders);
  input.colliders.reserve(step.collider_count);
  for (const MyrCollider& collider : readStructs(step.colliders, step.collider_count, "colliders")) {
    input.colliders.push_back(withinItem("collider", input.colliders.size(), [&] { return toCollider(collider); }));
  }
  input.nodes = scene::buildColliderTree(input.colliders);
  return input;
}

scene::PlantState toState(const MyrPlantState& from) {
  if (!from.broken) return {};
  const glm::vec2 direction = glm::normalize(glm::dvec2(glm::make_vec2(from.direction)));
  checkArgument(isFinite(direction), "its direction must be finite, and not zero");
  return {glm::packSnorm2x16(direction), upTo(std::numeric_limits<float>::max(), from.seconds, 0.0F, "its seconds")};
}

MyrPlantEvent describe(const scene::PlantEvent& event, std::uint64_t user_data) {
  const glm::dvec3 position = glm::dvec3(event.what.position) + glm::dvec3(event.what.position_rest);
  const glm::vec2 direction = glm::unpackSnorm2x16(event.what.direction);
  return {.kind = static_cast<MyrPlantEventKind>(event.what.kind),
          .plant = {event.plant},
          .frame = event.frame,
          .position = {position.x, position.y, position.z},
          .collider = event.what.collider,
          .force = event.what.force,
          .direction = {direction.x, direction.y},
          .user_data = user_data};
}

}  // namespace

MyrResult myrGetPlantShape(const MyrAsset* asset, std::uint32_t mesh, MyrPlantShape* shape, MyrError* error) {
  return guard(error, [&] {
    const format::Hierarchy& found = elementAt(required(asset, "asset").asset->meshes(), mesh, "mesh");
    if (!found.plant) fail(ErrorCode::kInvalidArgument, "mesh {} was not built as foliage", mesh);
    const format::Plant& plant = *found.plant;
    const glm::dvec3 root = found.origin + (glm::dvec3(plant.root) * found.step);
    writeStruct(shape,
                {.up = {plant.up.x, plant.up.y, plant.up.z},
                 .root = {root.x, root.y, root.z},
                 .height = plant.height * found.step,
                 .crown_radius = plant.crown_radius * found.step,
                 .trunk_radius = plant.trunk_radius * found.step},
                "shape");
  });
}

MyrResult myrSetSpecies(MyrRenderer* renderer, MyrAssetId asset, std::uint32_t mesh, const MyrSpecies* species,
                        MyrError* error) {
  return editScene(renderer, error, [&](scene::Scene& scene) {
    scene.plants().setSpecies(scene.meshSlot(asset.value, mesh), toOptions(readStruct(species, "species")));
  });
}

MyrResult myrStepPlants(MyrRenderer* renderer, const MyrPlantStep* step, MyrError* error) {
  return guard(error, [&] {
    const scene::StepInput input = toInput(readStruct(step, "step"));
    unwrap(renderer).addFeatures(layout::kScenePlants);
    renderer->editScene([&](scene::Scene& scene) { scene.plants().step(input); });
  });
}

MyrResult myrTakePlantEvents(MyrRenderer* renderer, std::uint32_t capacity, MyrPlantEvent* events, std::uint32_t* count,
                             MyrError* error) {
  return editScene(renderer, error, [&](scene::Scene& scene) {
    required(count, "count") = 0;
    StructWriter writer(events, capacity, "events");
    for (const scene::PlantEvent& event : scene.plants().takeEvents(capacity))
      writer.write((*count)++, describe(event, scene.userDataOf(event.plant)));
  });
}

MyrResult myrGetBrokenPlants(MyrRenderer* renderer, std::uint32_t capacity, MyrPlantState* states, std::uint32_t* count,
                             MyrError* error) {
  return editScene(renderer, error, [&](scene::Scene& scene) {
    StructWriter writer(states, capacity, "states");
    const auto broken = scene.plants().broken();
    required(count, "count") = static_cast<std::uint32_t>(broken.size());
    for (std::uint32_t i = 0; i < std::min(capacity, *count); ++i) {
      const auto& [index, state] = broken[i];
      const glm::vec2 direction = glm::unpackSnorm2x16(state.fall);
      writer.write(i, {.seconds = state.seconds,
                       .plant = {scene.idAt(index)},
                       .direction = {direction.x, direction.y},
                       .broken = true});
    }
  });
}

MyrResult myrSetPlantStates(MyrRenderer* renderer, std::uint32_t count, const MyrPlantState* states, MyrError* error) {
  return guard(error, [&] {
    std::vector<std::pair<std::uint64_t, scene::PlantState>> changes;
    for (const MyrPlantState& state : readStructs(states, count, "states")) {
      changes.emplace_back(state.plant.value, withinItem("state", changes.size(), [&] { return toState(state); }));
    }
    unwrap(renderer).addFeatures(layout::kScenePlants);
    renderer->editScene([&](scene::Scene& scene) { scene.setPlantStates(changes); });
  });
}
