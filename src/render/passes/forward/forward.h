#pragma once

#include "render/view_context.h"

namespace myr::render {

/// Draws and shades a phase's bins in hardware, with one draw for each material shader.
class ForwardPass {
 public:
  ForwardPass(gpu::Pipelines& pipelines, const ViewKind& kind);

  /// Compiles it if this is its first use.
  VkPipeline pipelineOf(HostShader& shader) const;

  /// These two return how many draws they recorded.
  [[nodiscard]] std::uint32_t record(const ViewContext& context, std::uint32_t phase) const;
  /// Call after the last phase, on the mobile tier; see narrow_layers.glsl.
  [[nodiscard]] std::uint32_t nameLayers(const ViewContext& context) const;

 private:
  void sortByShader(const ViewContext& context, std::uint32_t phase) const;
  [[nodiscard]] std::uint32_t drawHostShaders(const ViewContext& context, std::uint32_t phase) const;
  [[nodiscard]] std::uint32_t drawCutouts(const ViewContext& context, layout::PassArguments arguments) const;

  ViewKind kind_;
  std::array<VkPipeline, layout::kBinCount> bins_{};
  VkPipeline impostors_ = VK_NULL_HANDLE;
  VkPipeline sort_ = VK_NULL_HANDLE;
  VkPipeline spilled_ = VK_NULL_HANDLE;
};

}  // namespace myr::render
