#pragma once

#include "gpu/commands.h"
#include "gpu/mapped_memory.h"
#include "render/scene_buffers.h"
#include "scene/change_list.h"
#include "streaming/upload.h"

namespace myr::render {

/// Applies a frame's changes to the instances, the paint, the poses, the pool and the textures. Its barriers wait for
/// every earlier frame's reads, so slots can be reused at once.
class UpdatePass {
 public:
  explicit UpdatePass(gpu::Pipelines& pipelines);

  /// Changes and uploads are in `memory`, and stay there until the GPU has finished.
  void applyChanges(gpu::Commands& commands, SceneBuffers& buffers, const scene::Changes& changes,
                    gpu::MappedMemory& memory) const;
  void applyUpload(gpu::Commands& commands, SceneBuffers& buffers, const streaming::Upload& upload,
                   gpu::MappedMemory& memory) const;
  /// Swaps the arrays of `work` and `buffers`, so that the old ones last as long as the work does.
  static void applyTextures(gpu::Commands& commands, SceneBuffers& buffers, TextureWork& work,
                            gpu::MappedMemory& memory);

 private:
  /// Writes runs of words, which do not overlap, into `target`.
  void write(gpu::Commands& commands, gpu::Buffer& target, VkDeviceAddress words, VkDeviceAddress writes,
             std::size_t count) const;

  VkPipeline apply_changes_;
  VkPipeline pose_rigs_;
  VkPipeline apply_upload_;
};

}  // namespace myr::render
