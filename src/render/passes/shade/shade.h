#pragma once

#include "render/view_context.h"

namespace myr::render {

/// Turns the visibility buffer into the host's images.
class ShadePass {
 public:
  explicit ShadePass(const gpu::Pipelines& pipelines);

  void record(const ViewContext& context) const;

 private:
  gpu::Pipeline shade_;
  gpu::Pipeline export_depth_;
};

}  // namespace myr::render
