#pragma once

#include "render/view_context.h"

namespace myr::render {

/// Draws a phase's bins into the visibility buffer. Both rasterisers use the same atomic, so they can run at once.
class RasterPass {
 public:
  explicit RasterPass(const gpu::Pipelines& pipelines);

  /// Returns how many dispatches and draws it recorded.
  [[nodiscard]] std::uint32_t record(const ViewContext& context, std::uint32_t phase) const;

 private:
  gpu::Pipeline tiny_;
  gpu::Pipeline small_;
  gpu::Pipeline large_;
  gpu::Pipeline one_sided_;
  gpu::Pipeline two_sided_;
};

}  // namespace myr::render
