#pragma once

#include "render/view_context.h"

namespace myr::render {

/// As RasterPass, in hardware alone: ids and depths go to attachments, and from there to the visibility buffer.
class MobileRasterPass {
 public:
  MobileRasterPass(gpu::Pipelines& pipelines, const ViewKind& kind);

  /// Both return how many draws they recorded.
  [[nodiscard]] std::uint32_t record(const ViewContext& context, std::uint32_t phase) const;
  /// Call after the last phase; see narrow_layers.glsl.
  [[nodiscard]] std::uint32_t nameLayers(const ViewContext& context) const;

 private:
  std::array<VkPipeline, layout::kBinCount> bins_{};
  VkPipeline impostors_ = VK_NULL_HANDLE;
  VkPipeline gather_ = VK_NULL_HANDLE;
};

}  // namespace myr::render
