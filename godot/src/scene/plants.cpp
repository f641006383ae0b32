#include "scene/plants.h"

#include <myriad/plants.h>

#include <unordered_map>

namespace myr::godot {
namespace {

MyrCollider toCollider(const std::vector<Variant>& fields) {
  MyrCollider collider{.struct_size = sizeof collider,
                       .id = fields.at(0).as<std::uint32_t>(),
                       .radius = fields.at(5).as<float>(),
                       .force = fields.at(6).as<float>(),
                       .blast = fields.at(7).as<bool>()};
  for (std::size_t end = 0; end < 2; ++end) {
    fill(collider.ends[end], fields[1 + end].as<glm::vec3>());
    fill(collider.moved[end], fields[3 + end].as<glm::vec3>());
  }
  return collider;
}

std::vector<MyrPlantEvent> takeEvents(MyrRenderer* renderer) {
  constexpr std::uint32_t kAtOnce = 64;
  std::vector<MyrPlantEvent> events;
  for (std::uint32_t count = kAtOnce; count == kAtOnce;) {
    std::array<MyrPlantEvent, kAtOnce> some{{{.struct_size = sizeof(MyrPlantEvent)}}};
    count = get<std::uint32_t>(myrTakePlantEvents, renderer, kAtOnce, some.data());
    events.insert(events.end(), some.begin(), some.begin() + count);
  }
  return events;
}

/// The seconds since each broken plant broke, by its id.
std::unordered_map<std::uint64_t, float> findAges(MyrRenderer* renderer) {
  const auto count = get<std::uint32_t>(myrGetBrokenPlants, renderer, 0U, nullptr);
  std::vector<MyrPlantState> states(count, {.struct_size = sizeof(MyrPlantState)});
  get<std::uint32_t>(myrGetBrokenPlants, renderer, count, states.data());
  std::unordered_map<std::uint64_t, float> ages;
  for (const MyrPlantState& state : states) ages[state.plant.value] = state.seconds;
  return ages;
}

}  // namespace

void stepPlants(Scene& scene, const Variant& step) {
  std::vector<MyrCollider> colliders;
  for (const Variant& collider : step["colliders"].elements()) colliders.push_back(toCollider(collider.elements()));
  MyrPlantStep desc{.struct_size = sizeof desc,
                    .seconds = step["seconds"].as<float>(),
                    .gusts = step["gusts"].as<float>(),
                    .collider_count = static_cast<std::uint32_t>(colliders.size()),
                    .colliders = colliders.data()};
  fill(desc.wind, step["wind"].as<glm::vec2>());
  call(myrStepPlants, scene.renderer.handle(), &desc);
}

Variant takeBreaks(Scene& scene) {
  Variant breaks = Variant::array();
  const std::vector<MyrPlantEvent> events = takeEvents(scene.renderer.handle());
  if (events.empty()) return breaks;
  std::unordered_map<std::uint64_t, float> ages = findAges(scene.renderer.handle());
  for (const MyrPlantEvent& event : events) {
    const Variant plant = scene.describeInstance(event.plant);
    if (plant.isNil()) continue;
    plant.set("position", glm::vec3(glm::make_vec3(event.position)));
    plant.set("direction", glm::make_vec2(event.direction));
    plant.set("collider", event.collider);
    plant.set("topples", event.kind == MYR_PLANT_TOPPLED);
    plant.set("seconds", ages[event.plant.value]);
    breaks.append(plant);
  }
  return breaks;
}

}  // namespace myr::godot
