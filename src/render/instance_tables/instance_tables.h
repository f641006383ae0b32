#pragma once

#include "render/context.h"
#include "render/module.h"

namespace myr::render {

/// The tables that a scene has only once it uses them: each instance's layers, variant and numbers of the host's.
class InstanceTables : public Module {
 public:
  explicit InstanceTables(Context& context) : context_(&context) {}

  void prepare(Frame& frame, scene::Scene& scene) override;
  void describe(const Frame& frame, layout::SceneConstants& constants) const override;
  void count(RendererStats& stats) override {
    stats.state_bytes += layers_.size() + variant_offsets_.size() + values_.size();
  }

 private:
  Context* context_;
  gpu::Buffer layers_;
  gpu::Buffer variant_offsets_;
  gpu::Buffer values_;
};

}  // namespace myr::render
