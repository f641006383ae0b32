#pragma once

#include <array>
#include <cstdint>

#include "layout/rays.h"
#include "render/scene/gpu_scene.h"

namespace myr::render {

/// The BVH over all instances that rays traverse; see layout/rays.h.
class InstanceBvh {
 public:
  using Steps = std::array<VkPipeline, layout::kBoundRow + 1>;

  /// The pipelines that build it.
  static Steps compile(gpu::Pipelines& pipelines, layout::SceneFeatures features);

  InstanceBvh(const gpu::Device& device, std::uint32_t max_instances);

  /// The scene has changed since its boxes were made.
  void invalidate() { is_stale_ = true; }
  /// Fills in all of a frame's constants but its rays and hits.
  void describe(layout::Queries& queries, std::uint32_t instance_count) const;
  /// Brings it up to date, with those constants bound. Barriers go by the scene's scratch.
  void build(gpu::Commands& commands, const Steps& steps, GpuScene& scene, const layout::Queries& queries);
  [[nodiscard]] std::uint64_t bytes() const { return boxes_.size() + cells_.size() + ranks_.size(); }

 private:
  gpu::Buffer boxes_;
  gpu::Buffer cells_;
  gpu::Buffer ranks_;
  std::uint32_t sorted_count_ = 0;
  std::uint32_t frames_unsorted_ = 0;  ///< With rays, since the first change after it was sorted.
  bool is_stale_ = true;
};

}  // namespace myr::render
