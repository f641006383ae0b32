#pragma once

#include "render/views/traversal.h"

namespace myr::render {

/// The compute rasteriser: draws a phase's bins into the visibility buffer. The hardware uses the same atomic, so the
/// last barrier here serves both, and it draws beside the large triangles.
class RasterPass {
 public:
  RasterPass(gpu::Pipelines& pipelines, const ViewKind& kind);

  /// Returns how many dispatches it recorded.
  [[nodiscard]] std::uint32_t record(const Traversal& traversal, std::uint32_t phase) const;

 private:
  std::array<VkPipeline, layout::kBinCount> bins_{};
  VkPipeline large_solids_ = VK_NULL_HANDLE;
  VkPipeline large_cutouts_ = VK_NULL_HANDLE;
  VkPipeline impostors_ = VK_NULL_HANDLE;
};

}  // namespace myr::render
