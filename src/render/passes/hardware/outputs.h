#pragma once

#include <cstdint>
#include <vector>

#include "render/host_shader.h"
#include "render/view_kind.h"

namespace myr::render {

/// How the front end draws a bin.
struct BinDraw {
  VkPipeline pipeline = VK_NULL_HANDLE;
  std::uint32_t bin = 0;
  bool may_blend = false;
};

/// What the hardware rasteriser's fragments become. There are three kinds: ids in the visibility buffer, ids in an
/// attachment, and the forward pipeline's light.
struct HardwareOutput {
  std::vector<BinDraw> draws;  ///< What may discard goes last, so that the rest has filled the depth buffer.
  VkPipeline impostors = VK_NULL_HANDLE;
  VkPipeline spilled = VK_NULL_HANDLE;  ///< Shades what was drawn in compute, past a cap.
  VkPipeline gather = VK_NULL_HANDLE;   ///< Runs last, and copies the attachments to the visibility buffer.
};

HardwareOutput makeHardwareOutput(gpu::Pipelines& pipelines, const ViewKind& kind);
/// Compiles it if this is its first use.
VkPipeline forwardPipelineOf(HostShader& shader, const ViewKind& kind);

}  // namespace myr::render
