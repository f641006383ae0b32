#pragma once

#include "render/views/traversal.h"

namespace myr::render {

/// Temporal anti-aliasing: mixes a view's light with that of its earlier draws, and presents it.
class HistoryPass {
 public:
  HistoryPass(gpu::Pipelines& pipelines, const ViewKind& kind);

  [[nodiscard]] bool tracksMotion() const { return track_ != VK_NULL_HANDLE; }
  /// Comes first, while the visibility buffer has ids.
  void trackMotion(const Traversal& traversal) const;
  void record(const Traversal& traversal) const;

 private:
  VkPipeline track_ = VK_NULL_HANDLE;
  VkPipeline mix_ = VK_NULL_HANDLE;
};

}  // namespace myr::render
