#include "render/passes/hardware/host_draws.h"

#include "render/passes/hardware/outputs.h"

namespace myr::render {
namespace {

constexpr auto kSortByShaderCode = std::to_array<std::uint32_t>({
#include "sort_by_shader.comp.inc"
});

constexpr std::uint32_t kSortWorkgroups = 256;

}  // namespace

HostDraws::HostDraws(gpu::Pipelines& pipelines, const ViewKind& kind) : kind_(kind) {
  if (kind.has(kind.has(layout::kViewForward) ? layout::kSceneHostShaders : layout::kSceneShaping))
    sort_ = pipelines.compute(kSortByShaderCode, "sort by shader",
                              kind.seeing(layout::kSceneShaping, layout::kViewForward));
}

VkPipeline HostDraws::pipelineOf(HostShader& shader) const {
  if (sort_ == VK_NULL_HANDLE) return VK_NULL_HANDLE;
  if (kind_.has(layout::kViewForward)) return shader.suits(true) ? forwardPipelineOf(shader, kind_) : VK_NULL_HANDLE;
  if (!shader.shapes()) return VK_NULL_HANDLE;
  return shader.pipelines.graphics(shader.vertex_code, shader.depth_code, {}, "shaped depth",
                                   kind_.seeing(layout::kSceneVertices | layout::kSceneOpacity,
                                                layout::kViewClipped | layout::kViewOverdraw, layout::kHostBin));
}

void HostDraws::compile(HostShader& shader) const { pipelineOf(shader); }

void HostDraws::sort(const Traversal& traversal, std::uint32_t phase) const {
  for (std::uint32_t step = 0; step < 2; ++step) {
    traversal.use(gpu::kComputeRead, {{&traversal.scene->scratch, gpu::kComputeWrite},
                                      {&traversal.buffers->counters, gpu::kComputeWrite}});
    traversal.commands->push(layout::PassArguments{phase, step});
    traversal.commands->dispatch(sort_, kSortWorkgroups, 1);
  }
}

std::uint32_t HostDraws::draw(const Traversal& traversal, const layout::PassArguments& arguments,
                              std::uint32_t queue_phase) const {
  std::uint32_t calls = 0;
  traversal.forEachHostShader(arguments, [&](HostShader& shader, std::uint32_t number) {
    VkPipeline pipeline = pipelineOf(shader);
    if (pipeline == VK_NULL_HANDLE) return;
    traversal.commands->drawIndirect(pipeline, traversal.buffers->counters,
                                     layout::shaderQueue(queue_phase, number) * sizeof(layout::Queue));
    ++calls;
  });
  return calls;
}

void HostDraws::sortForward(const Traversal& traversal, std::uint32_t phase) const {
  if (sort_ != VK_NULL_HANDLE && kind_.has(layout::kViewForward)) sort(traversal, phase);
}

std::uint32_t HostDraws::drawForward(const Traversal& traversal, std::uint32_t phase) const {
  return kind_.has(layout::kViewForward) ? draw(traversal, {.phase = phase}, phase) : 0;
}

std::uint32_t HostDraws::drawShaped(const Traversal& traversal) const {
  if (sort_ == VK_NULL_HANDLE || kind_.has(layout::kViewForward) || traversal.scene->constants.shaping_shaders == 0)
    return 0;
  sort(traversal, layout::kEarly);
  View& view = *traversal.view;
  const std::uint32_t steps = kind_.has(layout::kViewCasting) ? 1 : layout::kNamingStep + 1;
  std::uint32_t calls = 0;
  for (std::uint32_t step = 0; step < steps; ++step) {
    traversal.use(gpu::kDrawRead, {{&traversal.visibility->pixels, gpu::kDrawWrite},
                                   {&view.colors, gpu::kDrawWrite},
                                   {&view.layers.buffer, gpu::kDrawWrite}});
    traversal.commands->beginDrawing({.size = {traversal.constants.size.x, traversal.constants.size.y}});
    calls += draw(traversal, {.step = step}, layout::kLate);
    traversal.commands->endDrawing();
  }
  return calls;
}

}  // namespace myr::render
