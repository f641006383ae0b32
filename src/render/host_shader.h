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
  gpu::SpirV vertex;
  gpu::SpirV depth;
  float max_displacement = 0.0F;
  VkDescriptorSetLayout set_layout = VK_NULL_HANDLE;
  VkDescriptorSet set = VK_NULL_HANDLE;
};

/// A material shader of the host's, and the pipelines that have been made of it.
struct HostShader {
  /// Fails unless the code was compiled from this release's material.glsl. It has the first set of `built_in`,
  /// whose layout must outlive it.
  HostShader(const gpu::Pipelines& built_in, const ShaderCode& code);

  void setResources(VkDescriptorSet resources);
  [[nodiscard]] bool suits(bool forward) const { return !(forward ? fragment_code : compute_code).empty(); }
  /// Whether it cuts out or moves vertices.
  [[nodiscard]] bool shapes() const { return !vertex_code.empty(); }

  std::vector<std::uint32_t> compute_code;
  std::vector<std::uint32_t> fragment_code;
  std::vector<std::uint32_t> vertex_code;  ///< This and the next are empty unless it shapes.
  std::vector<std::uint32_t> depth_code;
  float max_displacement;
  gpu::Pipelines pipelines;
  bool has_resources;
  std::atomic<VkDescriptorSet> set = VK_NULL_HANDLE;
};

/// By their ids' indices; null where there is none.
using HostShaders = std::array<std::shared_ptr<HostShader>, layout::kShaderCount - layout::kFirstHostShader>;

}  // namespace myr::render
