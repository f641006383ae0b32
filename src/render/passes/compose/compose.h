#pragma once

#include "render/view_context.h"

namespace myr::render {

/// Finishes the host's images: blends what is translucent, averages samples, and writes depth.
class ComposePass {
 public:
  ComposePass(gpu::Pipelines& pipelines, const ViewKind& kind);

  void record(const ViewContext& context) const;

 private:
  void visitDeepLists(const ViewContext& context, std::uint32_t step) const;
  void blendOverAttachment(const ViewContext& context) const;

  VkPipeline deep_lists_ = VK_NULL_HANDLE;
  VkPipeline compose_ = VK_NULL_HANDLE;  ///< To the target; or, for the host's attachments, to what `blend_` draws.
  VkPipeline blend_ = VK_NULL_HANDLE;
  VkPipeline export_depth_;
};

}  // namespace myr::render
