#pragma once

#include "render/view_context.h"

namespace myr::render {

/// Draws and shades a phase's bins in hardware, with one draw for each material shader.
class ForwardPass {
 public:
  ForwardPass(gpu::Pipelines& pipelines, std::uint32_t features);

  /// Returns how many draws it recorded.
  [[nodiscard]] std::uint32_t record(const ViewContext& context, std::uint32_t phase) const;
  /// Copies the depth that has been drawn to the visibility buffer.
  void gatherDepth(const ViewContext& context) const { gather(context, false); }
  /// The same, and the colours too if there is a target for them.
  void gather(const ViewContext& context) const { gather(context, context.constants.colors != 0); }

 private:
  void gather(const ViewContext& context, bool colors) const;

  std::array<VkPipeline, layout::kBinCount> bins_{};
  VkPipeline impostors_ = VK_NULL_HANDLE;
  VkPipeline gather_ = VK_NULL_HANDLE;
};

}  // namespace myr::render
