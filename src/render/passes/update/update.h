#pragma once

#include "gpu/commands.h"
#include "render/scene_buffers.h"
#include "scene/scene.h"
#include "streaming/upload.h"

namespace myr::render {

/// Applies a frame's changes to the instances and the pool. Its barriers wait for every earlier frame's reads, so
/// slots can be reused at once.
class UpdatePass {
 public:
  explicit UpdatePass(const gpu::Pipelines& pipelines);

  static std::uint64_t stagingBytes(const scene::Scene& scene, const streaming::Upload& upload);

  /// `staging` must hold stagingBytes, and is filled here.
  void record(gpu::Commands& commands, SceneBuffers& buffers, const scene::Scene& scene,
              const streaming::Upload& upload, const gpu::Buffer& staging) const;

 private:
  gpu::Pipeline apply_changes_;
};

}  // namespace myr::render
