#pragma once

#include "render/view_context.h"

namespace myr::render {

/// Builds the depth pyramid from the visibility buffer.
class PyramidPass {
 public:
  explicit PyramidPass(gpu::Pipelines& pipelines);

  void record(const ViewContext& context) const;

 private:
  VkPipeline reduce_;
};

}  // namespace myr::render
