#pragma once

#include "render/views/traversal.h"

namespace myr::render {

/// Mixes the light of a view that keeps a history with that of its last draw, and presents it.
class HistoryPass {
 public:
  HistoryPass(gpu::Pipelines& pipelines, const ViewKind& kind);

  void record(const Traversal& traversal) const;

 private:
  VkPipeline mix_ = VK_NULL_HANDLE;
};

}  // namespace myr::render
