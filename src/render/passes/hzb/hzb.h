#pragma once

#include "render/views/traversal.h"

namespace myr::render {

/// Builds each view's depth pyramid, or hierarchical Z-buffer, from the visibility buffer.
class HzbPass {
 public:
  HzbPass(gpu::Pipelines& pipelines, const ViewKind& kind);

  void record(const Traversal& traversal) const;

 private:
  VkPipeline reduce_;
};

}  // namespace myr::render
