#pragma once

#include "render/view_context.h"

namespace myr::render {

/// The tree over all instances that rays walk; see layout/rays.h.
struct InstanceTree {
  InstanceTree(const gpu::Device& device, std::uint32_t max_instances);

  /// Fills in all of a frame's constants but its rays and hits.
  void describe(layout::Queries& queries, std::uint32_t instance_count) const;
  [[nodiscard]] std::uint64_t bytes() const { return boxes.size() + cells.size() + ranks.size(); }

  gpu::Buffer boxes;
  gpu::Buffer cells;
  gpu::Buffer ranks;
  std::uint32_t sorted_count = 0;
  std::uint32_t frames_unsorted = 0;  ///< With rays, since the first change after it was sorted.
  bool is_stale = true;               ///< Whether the scene has changed since its boxes were made.
};

/// Brings the tree up to date, and casts a frame's rays through it.
class RaysPass {
 public:
  RaysPass(gpu::Pipelines& pipelines, std::uint32_t features);

  void build(const ViewContext& context, InstanceTree& tree) const;
  void cast(const ViewContext& context, InstanceTree& tree, gpu::Tracked& hits) const;

 private:
  std::array<VkPipeline, layout::kBoundRow + 1> steps_{};
  VkPipeline cast_ = VK_NULL_HANDLE;
};

}  // namespace myr::render
