#pragma once

#include "render/view_context.h"

namespace myr::render {

/// Draws into the visibility buffer, in compute, the clusters that a cap on triangles keeps from the hardware. The
/// desktop tier's deferred pipeline has a compute rasteriser of its own, and no use for this.
class SpillPass {
 public:
  SpillPass(gpu::Pipelines& pipelines, std::uint32_t features);

  /// Call once the last phase is culled. Returns how many dispatches it recorded.
  [[nodiscard]] std::uint32_t record(const ViewContext& context) const;

 private:
  VkPipeline raster_ = VK_NULL_HANDLE;
};

}  // namespace myr::render
