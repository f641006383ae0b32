#pragma once

#include "gpu/commands.h"
#include "gpu/mapped_memory.h"
#include "render/scene_buffers.h"
#include "scene/change_list.h"

namespace myr::render {

/// Runs a frame's steps of the plants.
class PlantsPass {
 public:
  explicit PlantsPass(gpu::Pipelines& pipelines);

  /// The bytes that `buffers.colliders` needs for these changes, and that `events` needs for a capacity.
  static std::uint64_t colliderBytes(const scene::Changes& changes);
  static std::uint64_t eventBytes(std::uint32_t capacity);

  /// `events` gets a layout::EventCounts and what follows it, for the CPU to read.
  void record(gpu::Commands& commands, SceneBuffers& buffers, const scene::Changes& changes, gpu::MappedMemory& memory,
              std::uint32_t instance_count, gpu::Buffer& events) const;

 private:
  VkPipeline step_;
};

}  // namespace myr::render
