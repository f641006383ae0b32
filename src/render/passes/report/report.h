#pragma once

#include "render/view_context.h"

namespace myr::render {

/// Writes the view's totals and its requests for groups where the CPU can read them.
class ReportPass {
 public:
  explicit ReportPass(const gpu::Pipelines& pipelines);

  void record(const ViewContext& context) const;

 private:
  gpu::Pipeline report_;
};

}  // namespace myr::render
