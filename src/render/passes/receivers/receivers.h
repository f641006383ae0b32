#pragma once

#include "render/views/traversal.h"

namespace myr::render {

/// Marks the parts of a view's cascades that its pixels will look at, so that only casters over those are drawn.
class ReceiversPass {
 public:
  ReceiversPass(gpu::Pipelines& pipelines, const ViewKind& kind);

  void record(const Traversal& traversal) const;

 private:
  VkPipeline mark_ = VK_NULL_HANDLE;
};

}  // namespace myr::render
