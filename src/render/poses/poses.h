#pragma once

#include "render/module.h"
#include "render/scene/gpu_scene.h"

namespace myr::render {

/// Turns each pose that has changed into the bones and the bounds of the meshes that are bound to it.
class Poses : public Module {
 public:
  Poses(Context& context, GpuScene& scene);

  [[nodiscard]] const gpu::Buffer& rigs() const { return rigs_; }
  static std::uint64_t bytesOf(scene::Scene& scene) {
    return std::uint64_t{scene.poses().extent()} * layout::kSlotBytes;
  }

  void compile(layout::SceneFeatures features) override;
  void prepare(Frame& frame, scene::Scene& scene) override;
  void describe(const Frame& frame, layout::SceneConstants& constants) const override;
  void update(gpu::Commands& commands, Frame& frame) override;
  void count(RendererStats& stats) override;

 private:
  [[nodiscard]] VkPipeline pipeline() const;

  Context* context_;
  GpuScene* scene_;
  gpu::Buffer rigs_;
};

}  // namespace myr::render
