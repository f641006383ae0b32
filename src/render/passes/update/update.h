#pragma once

#include "gpu/commands.h"
#include "gpu/mapped_memory.h"
#include "render/scene_buffers.h"
#include "scene/change_list.h"
#include "streaming/upload.h"

namespace myr::render {

/// Applies a frame's changes to the instances and the pool. Its barriers wait for every earlier frame's reads, so
/// slots can be reused at once.
class UpdatePass {
 public:
  explicit UpdatePass(const gpu::Pipelines& pipelines);

  /// Changes and uploads are in `memory`, and stay there until the GPU has finished.
  void applyChanges(gpu::Commands& commands, SceneBuffers& buffers, const scene::Changes& changes,
                    gpu::MappedMemory& memory) const;
  void applyUpload(gpu::Commands& commands, SceneBuffers& buffers, const streaming::Upload& upload,
                   gpu::MappedMemory& memory) const;

 private:
  gpu::Pipeline apply_changes_;
  gpu::Pipeline apply_upload_;
};

}  // namespace myr::render
