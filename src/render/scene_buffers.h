#pragma once

#include <cstdint>

#include "gpu/buffer.h"
#include "render/textures.h"

namespace myr::render {

constexpr std::uint32_t kMaxMeshes = 1U << 22U;

/// How a budget of GPU memory is shared out.
struct MemoryPlan {
  /// Fails if the budget leaves no room for geometry.
  MemoryPlan(std::uint64_t budget, std::uint32_t mesh_limit, std::uint32_t instance_limit);

  std::uint32_t max_meshes;
  std::uint32_t max_instances;
  std::uint32_t detail_capacity = 0;   ///< Clusters a view, besides one root an instance.
  std::uint32_t request_capacity = 0;  ///< Groups a view.
  std::uint32_t geometry_slots = 0;    ///< Of the pool, for assets and their pages.

  [[nodiscard]] std::uint32_t capacity() const { return detail_capacity + max_instances; }
  /// Slot 0 is never used, so that a link of zero means none.
  [[nodiscard]] std::uint32_t firstGeometrySlot() const { return 1 + max_meshes; }
  [[nodiscard]] std::uint64_t poolBytes() const;
  [[nodiscard]] std::uint64_t instanceBytes() const;
  [[nodiscard]] std::uint64_t extraBytes() const;
  [[nodiscard]] std::uint64_t gridBytes() const;
  /// Of the work buffer; a walker for each impostor follows them.
  [[nodiscard]] std::uint64_t listBytes() const;
  [[nodiscard]] std::uint64_t workBytes() const;
  [[nodiscard]] std::uint64_t totalBytes() const;
};

/// What a view fills as it is drawn.
struct ViewBuffers {
  explicit ViewBuffers(const gpu::Device& device);

  gpu::Buffer counters;
  gpu::Buffer constants;
};

/// All the GPU memory for the scene. Views are drawn one after another, so they share the work buffers.
struct SceneBuffers {
  SceneBuffers(const gpu::Device& device, const MemoryPlan& memory_plan);

  MemoryPlan plan;
  gpu::Buffer pool;
  gpu::Tracked priorities;  ///< The words of the pool that gather requests. Nothing that draws has to wait for them.
  gpu::Buffer instances;
  gpu::Buffer extras;
  gpu::Buffer grids;
  gpu::Buffer work;
  ViewBuffers view;
  ViewBuffers helper;  ///< For its cascades, or for rays.

  // These are outside the budget.
  gpu::Buffer triangle_list;  ///< As long as the largest cap so far. Barriers go by `work`.
  gpu::Buffer records;
  gpu::Buffer rigs;
  gpu::Buffer plants;  ///< A layout::Plant for each instance, and then a layout::Stir for each.
  gpu::Buffer colliders;
  gpu::Buffer past_instances;
  gpu::Buffer past_rigs;  ///< As they were before the latest frame that changed any.
  TextureArrays texture_arrays;
  gpu::Image no_texture;  ///< These three are bound in place of images that do not exist.
  gpu::Image no_target;
  gpu::Image no_ids;
  gpu::Tracked texture_memory;
};

}  // namespace myr::render
