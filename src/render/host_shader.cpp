#include "render/host_shader.h"

#include "core/error.h"

namespace myr::render {
namespace {

// From the SPIR-V specification.
constexpr std::uint32_t kMagic = 0x07230203;
constexpr std::size_t kHeaderWords = 5;
constexpr std::uint32_t kOpEntryPoint = 15;
constexpr std::uint32_t kOpDecorate = 71;
constexpr std::uint32_t kSpecId = 1;
constexpr std::uint32_t kFragmentModel = 4;
constexpr std::uint32_t kComputeModel = 5;

std::vector<std::uint32_t> checked(gpu::SpirV code, std::uint32_t model, const char* name) {
  if (code.empty()) return {};
  checkArgument(code.size() > kHeaderWords && code.front() == kMagic, "the {} code is not SPIR-V", name);
  bool has_stage = false;
  bool is_current = false;
  for (gpu::SpirV rest = code.subspan(kHeaderWords); !rest.empty();) {
    const std::size_t length = rest.front() >> 16U;
    const std::uint32_t operation = rest.front() & 0xFFFFU;
    checkArgument(length >= 1 && length <= rest.size(), "the {} code is cut short", name);
    has_stage |= operation == kOpEntryPoint && length > 1 && rest[1] == model;
    is_current |= operation == kOpDecorate && length == 4 && rest[2] == kSpecId && rest[3] == layout::kShaderRevision;
    rest = rest.subspan(length);
  }
  checkArgument(has_stage, "the {} code is for another stage", name);
  checkArgument(is_current, "the {} code was not compiled from this release's myriad/shaders/material.glsl", name);
  return {code.begin(), code.end()};
}

}  // namespace

HostShader::HostShader(const gpu::SetLayout& set_layout, const ShaderCode& code)
    : compute_code(checked(code.compute, kComputeModel, "compute")),
      fragment_code(checked(code.fragment, kFragmentModel, "fragment")),
      pipelines(set_layout, code.set_layout),
      has_resources(code.set_layout != VK_NULL_HANDLE) {
  checkArgument(suits(false) || suits(true), "a shader needs code for at least one pipeline");
  setResources(code.set);
}

void HostShader::setResources(VkDescriptorSet resources) {
  checkArgument((resources != VK_NULL_HANDLE) == has_resources, "a shader has a set if, and only if, it has a layout");
  set = resources;
}

}  // namespace myr::render
