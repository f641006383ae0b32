#pragma once

#include "render/passes/hardware/host_draws.h"
#include "render/passes/hardware/outputs.h"
#include "render/views/traversal.h"

namespace myr::render {

/// The one front end that draws clusters in hardware: on the desktop, on the mobile tier and in the forward pipeline.
/// Those differ only in their output.
class HardwarePass {
 public:
  HardwarePass(gpu::Pipelines& pipelines, const ViewKind& kind);

  /// Comes after a phase's culling, and writes the indices of what vertex shaders will draw.
  void listTriangles(const Traversal& traversal, std::uint32_t phase) const;
  /// Draws a phase's bins, and returns how many draws that took. Beside the compute rasteriser, it comes after that,
  /// whose barrier it shares.
  [[nodiscard]] std::uint32_t record(const Traversal& traversal, std::uint32_t phase) const;
  /// Draws what may blend again, after the last phase, on the mobile tier; see narrow_layers.glsl.
  [[nodiscard]] std::uint32_t nameLayers(const Traversal& traversal) const;
  [[nodiscard]] const HostDraws& ofHost() const { return of_host_; }

 private:
  HardwareOutput output_;
  HostDraws of_host_;
  VkPipeline list_ = VK_NULL_HANDLE;
};

}  // namespace myr::render
