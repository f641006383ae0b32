#pragma once

#include "render/view_context.h"

namespace myr::render {

/// Turns the visibility buffer into colours or a G-buffer, with a dispatch for each material shader.
class ShadePass {
 public:
  ShadePass(gpu::Pipelines& pipelines, std::uint32_t features);

  /// Compiles it if this is its first use.
  VkPipeline pipelineOf(HostShader& shader) const;

  void record(const ViewContext& context) const;

 private:
  std::uint32_t features_;
  std::array<VkPipeline, layout::kFirstHostShader> shaders_{};  ///< In a debug mode, the first is all there is.
  VkPipeline classify_ = VK_NULL_HANDLE;                        ///< Only if there are several.
};

}  // namespace myr::render
