#pragma once

#include "render/view_context.h"

namespace myr::render {

/// Writes the view's totals, its pick and its requests for groups where the CPU can read them.
class ReportPass {
 public:
  ReportPass(gpu::Pipelines& pipelines, std::uint32_t features);

  void record(const ViewContext& context) const;
  /// Lets the CPU read it. This may make the GPU wait for all before it, so it comes after the view's last pass.
  static void publish(const ViewContext& context);

 private:
  VkPipeline report_;
  VkPipeline pick_ = VK_NULL_HANDLE;
};

}  // namespace myr::render
