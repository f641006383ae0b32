#include "render/passes/plants/plants.h"

#include <algorithm>
#include <array>
#include <span>

#include "layout/work.h"

namespace myr::render {
namespace {

constexpr auto kCode = std::to_array<std::uint32_t>({
#include "step_plants.comp.inc"
});

constexpr std::uint64_t kCountBytes = sizeof(layout::EventCounts);

}  // namespace

PlantsPass::PlantsPass(gpu::Pipelines& pipelines) : step_(pipelines.compute(kCode, "step plants")) {}

// One more collider than there are, so that a shader can always read the first.
std::uint64_t PlantsPass::colliderBytes(const scene::Changes& changes) {
  return kCountBytes + std::span(changes.collider_nodes).size_bytes() + std::span(changes.colliders).size_bytes() +
         sizeof(layout::Collider);
}

std::uint64_t PlantsPass::eventBytes(std::uint32_t capacity) {
  return kCountBytes + (2 * sizeof(layout::PlantEvent) * capacity);
}

// Every thread reads the colliders, so they are copied to the GPU's own memory: after the counts, and the nodes.
void PlantsPass::record(gpu::Commands& commands, SceneBuffers& buffers, const scene::Changes& changes,
                        gpu::MappedMemory& memory, std::uint32_t instance_count, gpu::Buffer& events) const {
  const std::uint64_t node_bytes = std::span(changes.collider_nodes).size_bytes();
  commands.use({{&buffers.colliders, gpu::kCopyTo}});
  commands.fill(buffers.colliders, 0, kCountBytes);
  if (node_bytes > 0) {
    commands.copy(memory.bufferOf(changes.collider_nodes.data()), buffers.colliders, kCountBytes, node_bytes);
    commands.copy(memory.bufferOf(changes.colliders.data()), buffers.colliders, kCountBytes + node_bytes,
                  std::span(changes.colliders).size_bytes());
  }

  layout::PlantStep arguments{
      .instances = buffers.instances.address(),
      .extras = buffers.extras.address(),
      .records = buffers.records.address(),
      .plants = buffers.plants.address(),
      .colliders = buffers.colliders.address() + kCountBytes + node_bytes,
      .nodes = buffers.colliders.address() + kCountBytes,
      .counts = buffers.colliders.address(),
      .events = events.address() + kCountBytes,
      .instance_count = instance_count,
      .event_capacity = static_cast<std::uint32_t>((events.size() - kCountBytes) / (2 * sizeof(layout::PlantEvent))),
      .is_first = 1};
  const std::uint32_t workgroups = divideRoundingUp(instance_count, layout::kPlantThreads);
  for (const scene::PlantStep& step : changes.plant_steps) arguments.later_seconds += step.seconds;
  for (const scene::PlantStep& step : changes.plant_steps) {
    arguments.later_seconds = std::max(arguments.later_seconds - step.seconds, 0.0F);
    arguments.seconds = step.seconds;
    arguments.node_count = step.collider_count == 0 ? 0 : (2 * step.collider_count) - 1;
    commands.use({{&buffers.instances, gpu::kComputeRead},
                  {&buffers.extras, gpu::kComputeRead},
                  {&buffers.records, gpu::kComputeRead},
                  {&buffers.plants, gpu::kComputeWrite},
                  {&buffers.colliders, gpu::kComputeWrite},
                  {&events, gpu::kComputeWrite}});
    commands.push(arguments);
    commands.dispatchMany(step_, workgroups);
    arguments.colliders += step.collider_count * sizeof(layout::Collider);
    arguments.nodes += arguments.node_count * sizeof(layout::ColliderNode);
    arguments.is_first = 0;
  }

  commands.use({{&buffers.colliders, gpu::kCopyFrom}, {&events, gpu::kCopyTo | gpu::kComputeWrite}});
  commands.copy(buffers.colliders.handle(), events, 0, kCountBytes);
  commands.use({{&events, gpu::kHostRead}});
}

}  // namespace myr::render
