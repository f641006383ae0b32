#pragma once

#include "render/views/traversal.h"

namespace myr::render {

/// Draws into the visibility buffer, in compute, the clusters that a cap on triangles keeps from the hardware. The
/// desktop tier's deferred pipeline has a compute rasteriser of its own, and no use for this.
class SpillPass {
 public:
  SpillPass(gpu::Pipelines& pipelines, const ViewKind& kind);

  /// Call once the last phase is culled. Returns how many dispatches it recorded.
  [[nodiscard]] std::uint32_t record(const Traversal& traversal) const;

 private:
  VkPipeline raster_ = VK_NULL_HANDLE;
};

}  // namespace myr::render
