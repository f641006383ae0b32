#pragma once

#include "render/module.h"
#include "render/scene/gpu_scene.h"
#include "render/textures/texture_arrays.h"

namespace myr::render {

/// Puts texels that have arrived into the arrays, and binds those.
class Textures : public Module {
 public:
  Textures(Context& context, GpuScene& scene, std::uint32_t max_side);

  /// Any thread may use them. This must outlive every texture that they lend.
  TextureArrays& arrays() { return arrays_; }

  void update(gpu::Commands& commands, Frame& frame) override;
  void readBack(const Frame& frame, scene::Scene& scene, const streaming::StreamerStatus& status) override;
  void count(RendererStats& stats) override;

 private:
  /// `work` has the images that were bound before.
  void copyTexels(gpu::Commands& commands, const TextureWork& work);

  Context* context_;
  GpuScene* scene_;
  TextureArrays arrays_;
  gpu::Image none_;  ///< Bound in place of an array that no texture needs.
  ArrayImages bound_;
  PerFrame<TextureWork> work_;
};

}  // namespace myr::render
