#pragma once

#include "render/view_context.h"

namespace myr::render {

/// Marks the parts of a view's cascades that its pixels will look at, so that only casters over those are drawn.
class ReceiversPass {
 public:
  ReceiversPass(gpu::Pipelines& pipelines, std::uint32_t features);

  void record(const ViewContext& context) const;

 private:
  VkPipeline mark_ = VK_NULL_HANDLE;
};

}  // namespace myr::render
