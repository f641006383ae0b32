#pragma once

#include "render/view_context.h"

namespace myr::render {

/// Picks the cut, culls it, and fills the bins of visible clusters.
class CullPass {
 public:
  explicit CullPass(const gpu::Pipelines& pipelines);

  void record(const ViewContext& context, std::uint32_t phase) const;

 private:
  gpu::Pipeline instances_;
  gpu::Pipeline nodes_;
  gpu::Pipeline clusters_;
  gpu::Pipeline retest_groups_;
  gpu::Pipeline retest_clusters_;
};

}  // namespace myr::render
