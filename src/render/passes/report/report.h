#pragma once

#include "render/views/traversal.h"

namespace myr::render {

/// Writes a traversal's totals and its pick where the CPU can read them.
class ReportPass {
 public:
  ReportPass(gpu::Pipelines& pipelines, const ViewKind& kind);

  void record(const Traversal& traversal) const;

 private:
  VkPipeline report_;
  VkPipeline pick_ = VK_NULL_HANDLE;
};

}  // namespace myr::render
