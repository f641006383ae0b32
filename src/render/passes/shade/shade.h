#pragma once

#include "render/view_context.h"

namespace myr::render {

/// Turns the visibility buffer into colours, with a dispatch for each material shader.
class ShadePass {
 public:
  ShadePass(gpu::Pipelines& pipelines, std::uint32_t features);

  void record(const ViewContext& context) const;

 private:
  std::array<VkPipeline, layout::kShaderCount> shaders_{};  ///< In a debug mode, the first is all there is.
  VkPipeline classify_ = VK_NULL_HANDLE;                    ///< Only if there are several.
};

}  // namespace myr::render
