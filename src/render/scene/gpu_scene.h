#pragma once

#include <cstdint>
#include <cstring>

#include "gpu/commands.h"
#include "layout/scene.h"
#include "render/frames_in_flight.h"
#include "render/scene/memory_plan.h"
#include "scene/scene.h"

namespace myr::render {

/// The scene as the GPU has it: the pool of pages, the instances and their records, and the constants that lead shaders
/// to those and to what modules add. Its barriers wait for every earlier frame's reads, so slots can be reused at once.
class GpuScene {
 public:
  GpuScene(Context& context, const MemoryPlan& memory_plan);

  /// These come just before the modules' points of the same names.
  void prepare(Frame& frame, const scene::Scene& scene);
  void describe(const Frame& frame);
  void update(gpu::Commands& commands, const Frame& frame);

  /// Puts the frame's larger buffers in place.
  void grow(gpu::Commands& commands, Frame& frame);
  /// Writes runs of words, which do not overlap, into `target`. Both lists are in the staging memory.
  void write(gpu::Commands& commands, const gpu::Buffer& target, const void* words,
             std::span<const layout::PoolWrite> writes);

  /// Writes the scene's constants, and then `own`, as the two blocks that shaders have.
  template <typename Own>
  void writeConstants(gpu::Commands& commands, const gpu::Buffer& target, const Own& own) const {
    static_assert(sizeof constants <= gpu::kSecondBlockOffset);
    std::array<std::byte, gpu::kSecondBlockOffset + sizeof own> blocks{};
    std::memcpy(blocks.data(), &constants, sizeof constants);
    std::memcpy(&blocks[gpu::kSecondBlockOffset], &own, sizeof own);
    commands.update(target, blocks);
  }

  [[nodiscard]] const gpu::Buffer& pool() const { return pool_; }
  [[nodiscard]] std::uint64_t recordBytes() const { return records_.size(); }

  MemoryPlan plan;
  layout::SceneConstants constants{};  ///< Of the latest frame.
  gpu::Bindings bindings;              ///< Its textures, and stand-ins for the targets that a draw may lack.
  gpu::Tracked memory;                 ///< Of all that the constants and the bindings lead to, but for these two:
  gpu::Tracked requests;  ///< The pool's priority words, and their list. Nothing that draws waits for them.
  gpu::Tracked scratch;   ///< What traversals and rays work out and read back: lists, and plants' stirs.

 private:
  Context* context_;
  gpu::Buffer pool_;
  gpu::Buffer instances_;
  gpu::Buffer extras_;
  gpu::Buffer grids_;
  gpu::Buffer records_;  ///< Outside the budget.
  gpu::Image no_target_;
  gpu::Image no_ids_;
  VkPipeline apply_changes_;
  VkPipeline apply_upload_;
};

}  // namespace myr::render
