#include "render/passes/hardware/host_draws.h"

#include "render/passes/hardware/batches.h"
#include "render/passes/hardware/outputs.h"

namespace myr::render {

VkPipeline HostDraws::pipelineOf(HostShader& shader) const {
  if (!kind_.has(kind_.has(layout::kViewForward) ? layout::kSceneHostShaders : layout::kSceneShaping))
    return VK_NULL_HANDLE;
  if (kind_.has(layout::kViewForward)) return shader.suits(true) ? forwardPipelineOf(shader, kind_) : VK_NULL_HANDLE;
  if (!shader.shapes()) return VK_NULL_HANDLE;
  return shader.pipelines.graphics(shader.vertex_code, shader.depth_code, {}, "shaped depth",
                                   kind_.seeing(layout::kSceneVertices | layout::kSceneOpacity,
                                                layout::kViewClipped | layout::kViewOverdraw, layout::kHostBin));
}

void HostDraws::compile(HostShader& shader) const { pipelineOf(shader); }

std::uint32_t HostDraws::draw(const Traversal& traversal, layout::PassArguments arguments) const {
  std::uint32_t calls = 0;
  traversal.forEachHostShader(arguments, [&](HostShader& shader, std::uint32_t number) {
    arguments.shader = number;
    if (VkPipeline pipeline = pipelineOf(shader))
      calls += drawBatches(traversal, pipeline, layout::pipelineOfHost(number), arguments);
  });
  return calls;
}

std::uint32_t HostDraws::drawForward(const Traversal& traversal, std::uint32_t phase) const {
  return kind_.has(layout::kViewForward) ? draw(traversal, {.phase = phase}) : 0;
}

std::uint32_t HostDraws::drawShaped(const Traversal& traversal) const {
  if (!kind_.has(layout::kSceneShaping) || kind_.has(layout::kViewForward) ||
      traversal.scene->constants.shaping_shaders == 0)
    return 0;
  View& view = *traversal.view;
  const std::uint32_t steps = kind_.has(layout::kViewCasting) ? 1 : layout::kNamingStep + 1;
  std::uint32_t calls = 0;
  for (std::uint32_t step = 0; step < steps; ++step) {
    traversal.use(gpu::kDrawRead, {{&traversal.visibility->pixels, gpu::kDrawWrite},
                                   {&view.colors, gpu::kDrawWrite},
                                   {&view.layers.buffer, gpu::kDrawWrite}});
    traversal.commands->beginDrawing({.size = {traversal.constants.size.x, traversal.constants.size.y}});
    for (std::uint32_t phase = 0; phase < traversal.phaseCount(); ++phase) calls += draw(traversal, {phase, step});
    traversal.commands->endDrawing();
  }
  return calls;
}

}  // namespace myr::render
