#pragma once

#include "render/views/traversal.h"

namespace myr::render {

/// Picks the cut, culls it, and fills the bins of visible clusters.
class CullPass {
 public:
  CullPass(gpu::Pipelines& pipelines, const ViewKind& kind);

  void record(const Traversal& traversal, std::uint32_t phase) const;

 private:
  VkPipeline survey_ = VK_NULL_HANDLE;   ///< Only under a cap on triangles.
  VkPipeline fit_cap_ = VK_NULL_HANDLE;  ///< Only under a cap on triangles.
  VkPipeline instances_ = VK_NULL_HANDLE;
  VkPipeline nodes_ = VK_NULL_HANDLE;
  VkPipeline clusters_ = VK_NULL_HANDLE;
  VkPipeline retest_groups_ = VK_NULL_HANDLE;
  VkPipeline retest_clusters_ = VK_NULL_HANDLE;
};

}  // namespace myr::render
