#include "render/host_shader.h"

#include <cmath>
#include <optional>
#include <set>
#include <tuple>

#include "core/error.h"

namespace myr::render {
namespace {

// From the SPIR-V specification.
constexpr std::uint32_t kMagic = 0x07230203;
constexpr std::size_t kHeaderWords = 5;
constexpr std::uint32_t kOpEntryPoint = 15;
constexpr std::uint32_t kOpDecorate = 71;
constexpr std::uint32_t kSpecId = 1;
constexpr std::uint32_t kVertexModel = 0;
constexpr std::uint32_t kFragmentModel = 4;
constexpr std::uint32_t kComputeModel = 5;

/// What a module says that it does.
struct Marks {
  bool cuts_out = false;
  bool moves_vertices = false;

  bool operator==(const Marks&) const = default;
};

Marks checkCode(gpu::SpirV code, std::uint32_t model, const char* name) {
  checkArgument(code.size() > kHeaderWords && code.front() == kMagic, "the {} code is not SPIR-V", name);
  bool has_stage = false;
  std::set<std::uint32_t> constants;
  for (gpu::SpirV rest = code.subspan(kHeaderWords); !rest.empty();) {
    const std::size_t length = rest.front() >> 16U;
    const std::uint32_t operation = rest.front() & 0xFFFFU;
    checkArgument(length >= 1 && length <= rest.size(), "the {} code is cut short", name);
    has_stage |= operation == kOpEntryPoint && length > 1 && rest[1] == model;
    if (operation == kOpDecorate && length == 4 && rest[2] == kSpecId) constants.insert(rest[3]);
    rest = rest.subspan(length);
  }
  checkArgument(has_stage, "the {} code is for another stage", name);
  checkArgument(constants.contains(layout::kShaderRevision),
                "the {} code was not compiled from this release's myriad/shaders/material.glsl", name);
  return {constants.contains(layout::kCutsOutMark), constants.contains(layout::kMovesVerticesMark)};
}

Marks checkCodes(const ShaderCode& code) {
  checkArgument(!code.compute.empty() || !code.fragment.empty(), "a shader needs code for at least one pipeline");
  std::optional<Marks> marks;
  for (const auto& [words, model, name] :
       {std::tuple(code.compute, kComputeModel, "compute"), std::tuple(code.fragment, kFragmentModel, "fragment"),
        std::tuple(code.vertex, kVertexModel, "vertex"), std::tuple(code.depth, kFragmentModel, "depth")}) {
    if (words.empty()) continue;
    const Marks own = checkCode(words, model, name);
    checkArgument(marks.value_or(own) == own, "the {} code is of another shader: compile them all from one source",
                  name);
    marks = own;
  }
  return marks.value_or(Marks{});
}

}  // namespace

HostShader::HostShader(const gpu::Pipelines& built_in, const ShaderCode& code)
    : compute_code(code.compute.begin(), code.compute.end()),
      fragment_code(code.fragment.begin(), code.fragment.end()),
      max_displacement(code.max_displacement),
      pipelines(built_in, code.set_layout),
      has_resources(code.set_layout != VK_NULL_HANDLE) {
  const Marks marks = checkCodes(code);
  checkArgument(std::isfinite(max_displacement) && max_displacement >= 0.0F,
                "max_displacement must be finite and not negative, and it is {}", max_displacement);
  checkArgument(!marks.moves_vertices || max_displacement > 0.0F,
                "the shader moves vertices: set max_displacement to the furthest that it moves one");
  checkArgument(marks.moves_vertices || max_displacement == 0.0F,
                "the shader has a max_displacement, but moves no vertex: define MYR_MOVES_VERTICES before its include");
  if (marks != Marks{}) {
    checkArgument(!code.vertex.empty() && !code.depth.empty(),
                  "the shader cuts out or moves vertices, so it needs vertex_code and depth_code: list it after "
                  "SHAPING in myriad_add_materials");
    vertex_code.assign(code.vertex.begin(), code.vertex.end());
    depth_code.assign(code.depth.begin(), code.depth.end());
  }
  setResources(code.set);
}

void HostShader::setResources(VkDescriptorSet resources) {
  checkArgument((resources != VK_NULL_HANDLE) == has_resources, "a shader has a set if, and only if, it has a layout");
  set = resources;
}

}  // namespace myr::render
