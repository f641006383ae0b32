#pragma once

#include "render/views/traversal.h"

namespace myr::render {

/// Finds each pixel's ambient occlusion and contact shadow, from the visibility buffer.
class ScreenShadePass {
 public:
  ScreenShadePass(gpu::Pipelines& pipelines, const ViewKind& kind);

  [[nodiscard]] bool isNeeded() const { return gather_ != VK_NULL_HANDLE; }
  void record(const Traversal& traversal) const;

 private:
  VkPipeline measure_ = VK_NULL_HANDLE;
  VkPipeline gather_ = VK_NULL_HANDLE;
  VkPipeline smooth_ = VK_NULL_HANDLE;
};

}  // namespace myr::render
