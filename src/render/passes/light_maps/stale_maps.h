#pragma once

#include "render/views/traversal.h"

namespace myr::render {

/// Finds which maps of lights have to be drawn again, clears those, and lists the instances in their reach.
class StaleMapsPass {
 public:
  StaleMapsPass(gpu::Pipelines& pipelines, const ViewKind& kind);

  void record(const Traversal& traversal) const;

 private:
  VkPipeline survey_ = VK_NULL_HANDLE;
  VkPipeline clear_ = VK_NULL_HANDLE;
};

}  // namespace myr::render
