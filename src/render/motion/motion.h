#pragma once

#include "render/module.h"
#include "render/poses/poses.h"

namespace myr::render {

/// Remembers where instances and bones were a frame ago, once a view asks for motion vectors. It runs before the poses.
class Motion : public Module {
 public:
  Motion(Context& context, GpuScene& scene, const Poses& poses) : context_(&context), scene_(&scene), poses_(&poses) {}

  void prepare(Frame& frame, scene::Scene& scene) override;
  void describe(const Frame& frame, layout::SceneConstants& constants) const override;
  void update(gpu::Commands& commands, Frame& frame) override;
  void count(RendererStats& stats) override;

 private:
  Context* context_;
  GpuScene* scene_;
  const Poses* poses_;
  gpu::Buffer past_instances_;  ///< Each move fills its entry, as it is applied.
  gpu::Buffer past_rigs_;       ///< As they were before the latest frame that changed any.
};

}  // namespace myr::render
