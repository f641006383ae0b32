#pragma once

#include <atomic>
#include <optional>

#include "render/feedback/feedback.h"
#include "render/module.h"
#include "render/rays/instance_bvh.h"
#include "render/rays/queries.h"

namespace myr::render {

/// Casts a frame's ray queries, and reads back their hits. Rays ask for pages as views do.
class Rays : public Module {
 public:
  Rays(Context& context, GpuScene& scene, Feedback& feedback)
      : context_(&context), scene_(&scene), feedback_(&feedback) {}

  /// Any thread may use them.
  Queries& queries() { return queries_; }
  /// Call before the first query, on any thread: a scene without rays compiles nothing for them.
  void enable(layout::SceneFeatures features);

  void compile(layout::SceneFeatures features) override;
  void prepare(Frame& frame, scene::Scene& scene) override;
  void simulate(gpu::Commands& commands, Frame& frame) override;
  void readBack(const Frame& frame, scene::Scene& scene, const streaming::StreamerStatus& status) override;
  void count(RendererStats& stats) override;

 private:
  struct Pipelines {
    InstanceBvh::Steps build;
    VkPipeline cast;
  };
  /// What one frame casts, and with what.
  struct Cast {
    std::optional<gpu::DescriptorSet> descriptors;
    std::optional<RayBatch> batch;
  };

  [[nodiscard]] Pipelines pipelinesFor(layout::SceneFeatures features) const;
  void record(gpu::Commands& commands, const Frame& frame, RayBatch& batch, const gpu::DescriptorSet& descriptors,
              InstanceBvh& bvh);

  Context* context_;
  GpuScene* scene_;
  Feedback* feedback_;
  Queries queries_;
  std::atomic<bool> is_enabled_ = false;
  std::optional<InstanceBvh> bvh_;  ///< Made for the first rays, like the constants.
  gpu::Buffer constants_;
  PerFrame<Cast> casts_;
};

}  // namespace myr::render
