#pragma once

#include "render/views/traversal.h"

namespace myr::render {

/// Carries depth between the visibility buffer and an attachment: the host's, or the forward pipeline's own.
class DepthPass {
 public:
  DepthPass(gpu::Pipelines& pipelines, const ViewKind& kind);

  /// Overwrites every pixel.
  void read(const Traversal& traversal) const;
  /// Only a deferred view that draws what is opaque into the host's depth has anything to write.
  void write(const Traversal& traversal) const;

 private:
  VkPipeline read_ = VK_NULL_HANDLE;
  VkPipeline unbias_ = VK_NULL_HANDLE;
  VkPipeline write_ = VK_NULL_HANDLE;
};

}  // namespace myr::render
