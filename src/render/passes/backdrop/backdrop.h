#pragma once

#include "render/views/traversal.h"

namespace myr::render {

/// Blurs the light of what is opaque, for glass to refract. It takes that from an attachment, unless shading has left
/// it.
class BackdropPass {
 public:
  BackdropPass(gpu::Pipelines& pipelines, const ViewKind& kind);

  void record(const Traversal& traversal) const;

 private:
  VkPipeline import_ = VK_NULL_HANDLE;
  VkPipeline blur_ = VK_NULL_HANDLE;
};

}  // namespace myr::render
