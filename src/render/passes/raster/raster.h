#pragma once

#include "render/view_context.h"

namespace myr::render {

/// Draws a phase's bins into the visibility buffer. Both rasterisers use the same atomic, so they can run at once.
class RasterPass {
 public:
  RasterPass(gpu::Pipelines& pipelines, std::uint32_t features);

  /// Returns how many dispatches and draws it recorded.
  [[nodiscard]] std::uint32_t record(const ViewContext& context, std::uint32_t phase) const;

 private:
  std::array<VkPipeline, layout::kBinCount> bins_{};
  VkPipeline impostors_ = VK_NULL_HANDLE;
};

}  // namespace myr::render
