#pragma once

#include "render/views/traversal.h"

namespace myr::render {

/// Blends what is translucent and averages samples, both in linear light; and writes depth.
class ComposePass {
 public:
  ComposePass(gpu::Pipelines& pipelines, const ViewKind& kind);

  /// Comes first. A deferred picture's layers are shaded here, and other work may run beside that.
  void shadeLayers(const Traversal& traversal) const;
  void record(const Traversal& traversal) const;

 private:
  void visitDeepLists(const Traversal& traversal, std::uint32_t step) const;
  static void blendOverAttachment(const Traversal& traversal, VkPipeline pipeline);

  VkPipeline deep_lists_ = VK_NULL_HANDLE;
  VkPipeline shade_layers_ = VK_NULL_HANDLE;
  VkPipeline compose_ = VK_NULL_HANDLE;  ///< To the target; or, for the host's attachments, to what `blend_` draws.
  VkPipeline tint_ = VK_NULL_HANDLE;     ///< Comes before `blend_`, if there is glass.
  VkPipeline blend_ = VK_NULL_HANDLE;
  VkPipeline export_depth_;
};

}  // namespace myr::render
