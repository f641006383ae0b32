#pragma once

#include "render/views/traversal.h"

namespace myr::render {

/// The compute rasteriser: draws a phase's bins into the visibility buffer. The hardware uses the same atomic, so the
/// barrier here serves both, and they run at once.
class RasterPass {
 public:
  RasterPass(gpu::Pipelines& pipelines, const ViewKind& kind);

  /// Returns how many dispatches it recorded.
  [[nodiscard]] std::uint32_t record(const Traversal& traversal, std::uint32_t phase) const;

 private:
  std::array<VkPipeline, layout::kBinCount> bins_{};
  VkPipeline impostors_ = VK_NULL_HANDLE;
};

}  // namespace myr::render
