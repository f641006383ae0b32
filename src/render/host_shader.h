#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <vector>

#include "gpu/pipelines.h"
#include "layout/work.h"

namespace myr::render {

/// As MyrShaderDesc.
struct ShaderCode {
  gpu::SpirV compute;
  gpu::SpirV fragment;
  VkDescriptorSetLayout set_layout = VK_NULL_HANDLE;
  VkDescriptorSet set = VK_NULL_HANDLE;
};

/// A material shader of the host's, and the pipelines that have been made of it.
struct HostShader {
  /// Fails unless the code was compiled from this release's material.glsl. `set_layout` must outlive this.
  HostShader(const gpu::SetLayout& set_layout, const ShaderCode& code);

  void setResources(VkDescriptorSet resources);
  [[nodiscard]] bool suits(bool forward) const { return !(forward ? fragment_code : compute_code).empty(); }

  std::vector<std::uint32_t> compute_code;
  std::vector<std::uint32_t> fragment_code;
  gpu::Pipelines pipelines;
  bool has_resources;
  std::atomic<VkDescriptorSet> set = VK_NULL_HANDLE;
};

/// By their ids' indices; null where there is none.
using HostShaders = std::array<std::shared_ptr<HostShader>, layout::kShaderCount - layout::kFirstHostShader>;

}  // namespace myr::render
