#pragma once

#include "render/views/traversal.h"

namespace myr::render {

/// Turns the visibility buffer into linear light, a G-buffer or both, with a dispatch for each material shader.
class ShadePass {
 public:
  ShadePass(gpu::Pipelines& pipelines, const ViewKind& kind);

  /// Compiles it if this is its first use.
  VkPipeline pipelineOf(HostShader& shader) const;

  void record(const Traversal& traversal) const;

 private:
  ViewKind kind_;
  std::array<VkPipeline, layout::kFirstHostShader> shaders_{};  ///< In a debug mode, the first is all there is.
  VkPipeline classify_ = VK_NULL_HANDLE;                        ///< Only if there are several.
};

}  // namespace myr::render
