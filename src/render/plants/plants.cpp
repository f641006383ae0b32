#include "render/plants/plants.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <span>

#include "layout/work.h"

namespace myr::render {
namespace {

constexpr auto kStepPlantsCode = std::to_array<std::uint32_t>({
#include "step_plants.comp.inc"
});

constexpr std::uint64_t kCountBytes = sizeof(layout::EventCounts);
/// Frames' worth of touches that wait for the host to take them.
constexpr std::size_t kKeptTouchFrames = 16;

}  // namespace

VkPipeline Plants::pipeline() const { return context_->pipelines.compute(kStepPlantsCode, "step plants"); }

void Plants::compile(layout::SceneFeatures features) {
  if (hasAny(features, layout::kScenePlants)) static_cast<void>(pipeline());
}

void Plants::prepare(Frame& frame, scene::Scene& scene) {
  const gpu::Device& device = context_->device;
  if (frame.has(layout::kScenePlants))
    frame.grow(device, plants_, scene_->plan.max_instances * (sizeof(layout::Plant) + sizeof(layout::Stir)), 0,
               "plants");
  const scene::Changes& changes = scene.changes();
  if (changes.plant_steps.empty()) return;
  // One more collider than there are, so that a shader can always read the first.
  const std::uint64_t bytes = kCountBytes + std::span(changes.collider_nodes).size_bytes() +
                              std::span(changes.colliders).size_bytes() + sizeof(layout::Collider);
  frame.grow(device, colliders_, bytes, bytes, "colliders");
  if (gpu::Buffer& events = events_[frame.slot]; events.size() == 0) {
    events = {device, kCountBytes + (2 * sizeof(layout::PlantEvent) * max_events_), gpu::Memory::kMapped,
              "plant events"};
  }
}

void Plants::describe(const Frame& frame, layout::SceneConstants& constants) const {
  std::ranges::copy(frame.changes.winds, std::begin(constants.winds));
  constants.plants = plants_.address();
  constants.stirs = plants_.address() + (scene_->plan.max_instances * sizeof(layout::Plant));
  constants.plants_stepped = frame.changes.plant_steps.empty() ? 0 : 1;
}

void Plants::simulate(gpu::Commands& commands, Frame& frame) {
  if (!frame.changes.plant_steps.empty()) commands.pass("plants", [&] { recordSteps(commands, frame); });
}

// Every thread reads the colliders, so they are copied to the GPU's own memory: after the counts, and the nodes.
void Plants::recordSteps(gpu::Commands& commands, const Frame& frame) {
  const scene::Changes& changes = frame.changes;
  gpu::Buffer& events = events_[frame.slot];
  events.forgetUses();
  const std::uint64_t node_bytes = std::span(changes.collider_nodes).size_bytes();
  commands.use({{&scene_->memory, gpu::kCopyTo}});
  commands.fill(colliders_, 0, kCountBytes);
  if (node_bytes > 0) {
    commands.copy(context_->staging.bufferOf(changes.collider_nodes.data()), colliders_, kCountBytes, node_bytes);
    commands.copy(context_->staging.bufferOf(changes.colliders.data()), colliders_, kCountBytes + node_bytes,
                  std::span(changes.colliders).size_bytes());
  }

  layout::PlantStep arguments{.instances = scene_->constants.instances,
                              .extras = scene_->constants.extras,
                              .records = scene_->constants.records,
                              .plants = scene_->constants.plants,
                              .colliders = colliders_.address() + kCountBytes + node_bytes,
                              .nodes = colliders_.address() + kCountBytes,
                              .counts = colliders_.address(),
                              .events = events.address() + kCountBytes,
                              .instance_count = frame.instance_count,
                              .event_capacity = max_events_,
                              .is_first = 1};
  const std::uint32_t workgroups = divideRoundingUp(frame.instance_count, layout::kPlantThreads);
  for (const scene::PlantStep& step : changes.plant_steps) arguments.later_seconds += step.seconds;
  for (const scene::PlantStep& step : changes.plant_steps) {
    arguments.later_seconds = std::max(arguments.later_seconds - step.seconds, 0.0F);
    arguments.seconds = step.seconds;
    arguments.node_count = step.collider_count == 0 ? 0 : (2 * step.collider_count) - 1;
    commands.use({{&scene_->memory, gpu::kComputeWrite}, {&events, gpu::kComputeWrite}});
    commands.push(arguments);
    commands.dispatchMany(pipeline(), workgroups);
    arguments.colliders += step.collider_count * sizeof(layout::Collider);
    arguments.nodes += arguments.node_count * sizeof(layout::ColliderNode);
    arguments.is_first = 0;
  }

  commands.use({{&scene_->memory, gpu::kCopyFrom}, {&events, gpu::kCopyTo | gpu::kComputeWrite}});
  commands.copy(colliders_.handle(), events, 0, kCountBytes);
  commands.use({{&events, gpu::kHostRead}});
}

void Plants::readBack(const Frame& frame, scene::Scene& scene, const streaming::StreamerStatus& /*status*/) {
  const scene::Changes& changes = frame.changes;
  if (changes.plant_steps.empty()) return;
  const std::span<const std::byte> bytes = events_[frame.slot].mapped();
  layout::EventCounts counts{};
  std::memcpy(&counts, bytes.data(), sizeof counts);
  const auto apply = [&](std::size_t first, std::uint32_t count) {
    for (std::size_t i = first; i < first + std::min(count, max_events_); ++i) {
      scene::PlantEvent event{.frame = frame.number};
      std::memcpy(&event.what, &bytes[sizeof counts + (i * sizeof event.what)], sizeof event.what);
      event.plant = scene.identify(event.what.instance, changes.batch);
      scene.plants().applyEvent(event, changes.batch, changes.plant_clock, kKeptTouchFrames * max_events_);
    }
  };
  apply(max_events_, counts.touches);
  apply(0, counts.breaks);
  scene.plants().countLostTouches(std::max(counts.touches, max_events_) - max_events_);
}

void Plants::count(RendererStats& stats) { stats.state_bytes += plants_.size() + colliders_.size(); }

}  // namespace myr::render
