#pragma once

#include "render/module.h"
#include "render/scene/gpu_scene.h"

namespace myr::render {

/// Steps the springs of plants through a frame's colliders, and reads back their touches and breaks.
class Plants : public Module {
 public:
  /// `max_events` is of each kind, in one frame.
  Plants(Context& context, GpuScene& scene, std::uint32_t max_events)
      : context_(&context), scene_(&scene), max_events_(max_events) {}

  void compile(layout::SceneFeatures features) override;
  void prepare(Frame& frame, scene::Scene& scene) override;
  void describe(const Frame& frame, layout::SceneConstants& constants) const override;
  void simulate(gpu::Commands& commands, Frame& frame) override;
  void readBack(const Frame& frame, scene::Scene& scene, const streaming::StreamerStatus& status) override;
  void count(RendererStats& stats) override;

 private:
  [[nodiscard]] VkPipeline pipeline() const;
  void recordSteps(gpu::Commands& commands, const Frame& frame);

  Context* context_;
  GpuScene* scene_;
  std::uint32_t max_events_;
  gpu::Buffer plants_;  ///< A layout::Plant for each instance, and then a layout::Stir for each.
  gpu::Buffer colliders_;
  PerFrame<gpu::Buffer> events_;  ///< A layout::EventCounts, then breaks, then touches.
};

}  // namespace myr::render
