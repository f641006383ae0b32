#pragma once

#include "render/view_context.h"

namespace myr::render {

/// Finishes the host's images: blends what is translucent, averages samples, and writes depth.
class ComposePass {
 public:
  ComposePass(gpu::Pipelines& pipelines, const ViewKind& kind);

  void record(const ViewContext& context) const;

 private:
  void blendOverAttachment(const ViewContext& context) const;
  VkPipeline compose_ = VK_NULL_HANDLE;
  VkPipeline blend_ = VK_NULL_HANDLE;
  VkPipeline export_depth_;
};

}  // namespace myr::render
