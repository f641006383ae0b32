#pragma once

#include <cstdint>

namespace myr::render {

constexpr std::uint32_t kMaxMeshes = 1U << 22U;

/// How a budget of GPU memory is shared out.
struct MemoryPlan {
  /// Fails if the budget leaves no room for geometry.
  MemoryPlan(std::uint64_t budget, std::uint32_t mesh_limit, std::uint32_t instance_limit);

  std::uint32_t max_meshes;
  std::uint32_t max_instances;
  std::uint32_t detail_capacity = 0;   ///< Clusters a traversal, besides one root an instance.
  std::uint32_t request_capacity = 0;  ///< Groups a frame.
  std::uint32_t geometry_slots = 0;    ///< Of the pool, for assets and their pages.

  [[nodiscard]] std::uint32_t capacity() const { return detail_capacity + max_instances; }
  /// Slot 0 is never used, so that a link of zero means none.
  [[nodiscard]] std::uint32_t firstGeometrySlot() const { return 1 + max_meshes; }
  [[nodiscard]] std::uint64_t poolBytes() const;
  [[nodiscard]] std::uint64_t instanceBytes() const;
  [[nodiscard]] std::uint64_t extraBytes() const;
  [[nodiscard]] std::uint64_t gridBytes() const;
  /// Of the work buffer; a reference for each impostor follows them.
  [[nodiscard]] std::uint64_t listBytes() const;
  [[nodiscard]] std::uint64_t workBytes() const;
  [[nodiscard]] std::uint64_t requestBytes() const;
  [[nodiscard]] std::uint64_t totalBytes() const;
};

}  // namespace myr::render
