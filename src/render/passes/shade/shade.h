#pragma once

#include "render/views/traversal.h"

namespace myr::render {

/// Turns the visibility buffer into linear light, a G-buffer or both, with a dispatch for each material shader.
class ShadePass {
 public:
  ShadePass(gpu::Pipelines& pipelines, const ViewKind& kind);

  void compile(HostShader& shader) const;

  /// Sorts the tiles, and waits for all that shading needs.
  void prepare(const Traversal& traversal) const;
  /// Records no barrier, so it runs beside whatever came since `prepare`.
  void record(const Traversal& traversal) const;

 private:
  [[nodiscard]] bool shades(const Traversal& traversal) const;
  VkPipeline pipelineOf(HostShader& shader) const;

  ViewKind kind_;
  std::array<VkPipeline, layout::kFirstHostShader> shaders_{};  ///< Without lists, the first is all there is.
  VkPipeline classify_ = VK_NULL_HANDLE;                        ///< Only if there are several.
};

}  // namespace myr::render
