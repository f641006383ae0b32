#include "render/passes/hardware/hardware.h"

#include "render/passes/hardware/batches.h"

namespace myr::render {
namespace {

constexpr auto kListTrianglesCode = std::to_array<std::uint32_t>({
#include "list_triangles.comp.inc"
});

constexpr std::uint32_t kListWorkgroups = 512;

gpu::Attachments attachmentsOf(const Traversal& traversal, bool is_first) {
  gpu::Attachments attachments;
  if (const OwnAttachments* own = traversal.view->attachmentsFor(traversal.kind)) {
    attachments = {.layers = traversal.constants.view_count,
                   .color = own->color.view(),
                   .depth = own->depth.view(),
                   .clear = is_first};
  } else if (traversal.kind.hasAttachments()) {
    attachments = traversal.hostAttachments();
  }
  const glm::ivec2 origin = traversal.constants.viewport_origin;
  attachments.origin = {origin.x, origin.y};
  attachments.size = {traversal.constants.size.x, traversal.constants.size.y};
  return attachments;
}

void beginDrawing(const Traversal& traversal, bool is_first) {
  View& view = *traversal.view;
  if (traversal.kind.hasAttachments()) {
    traversal.use(gpu::kDrawRead, {{&view.attachment_memory, gpu::kColorAttachment | gpu::kDepthAttachment},
                                   {traversal.shadowMaps(), gpu::kDrawRead},
                                   {&view.screen_shade, gpu::kDrawRead},
                                   {&traversal.visibility->pixels, gpu::kDrawRead},
                                   {&view.colors, gpu::kDrawWrite},
                                   {&view.layers.buffer, gpu::kDrawWrite}});
  } else if (traversal.has(layout::kViewHardwareOnly)) {
    traversal.use(gpu::kDrawRead, {{&traversal.visibility->pixels, gpu::kDrawWrite}});
  }
  traversal.commands->beginDrawing(attachmentsOf(traversal, is_first));
}

/// Returns how many draws it recorded: none without a pipeline.
std::uint32_t drawQueue(const Traversal& traversal, VkPipeline pipeline, std::uint32_t queue) {
  if (pipeline == VK_NULL_HANDLE) return 0;
  traversal.commands->drawIndirect(pipeline, traversal.buffers->counters, queue * sizeof(layout::Queue));
  return 1;
}

std::uint32_t drawBin(const Traversal& traversal, const BinDraw& draw, std::uint32_t phase, std::uint32_t step) {
  if (!layout::drawsMeshes(traversal.kind.view, traversal.kind.device))
    return drawBatches(traversal, draw.pipeline, draw.bin, {phase, step});
  gpu::Commands& commands = *traversal.commands;
  commands.push(layout::PassArguments{phase, step});
  commands.cullBackFaces(draw.bin == layout::kSolidBin);
  commands.drawMeshesIndirect(draw.pipeline, traversal.buffers->counters,
                              layout::binQueue(phase, draw.bin) * sizeof(layout::Queue));
  return 1;
}

}  // namespace

HardwarePass::HardwarePass(gpu::Pipelines& pipelines, const ViewKind& kind)
    : output_(makeHardwareOutput(pipelines, kind)), of_host_(kind) {
  constexpr layout::SceneFeatures kOfListing = layout::kSceneRigs | layout::kScenePieces | layout::kSceneShaping;
  if (!layout::drawsMeshes(kind.view, kind.device) || kind.has(layout::kSceneShaping))
    list_ = pipelines.compute(kListTrianglesCode, "list triangles", kind.seeing(kOfListing));
}

void HardwarePass::listTriangles(const Traversal& traversal, std::uint32_t phase) const {
  if (traversal.constants.triangle_list == 0) return;
  for (const std::uint32_t step : {layout::kCountingStep, layout::kListingStep}) {
    traversal.use(gpu::kComputeRead, {{&traversal.buffers->counters, gpu::kComputeWrite},
                                      {&traversal.work->triangles.buffer, gpu::kComputeWrite}});
    traversal.commands->push(layout::PassArguments{phase, step});
    traversal.commands->dispatch(list_, kListWorkgroups, 1);
  }
  // Here and not at the draws, which would then wait for the compute rasteriser too.
  traversal.commands->use({{&traversal.work->triangles.buffer, gpu::kDrawRead | gpu::kIndirect | gpu::kIndices}});
}

std::uint32_t HardwarePass::record(const Traversal& traversal, std::uint32_t phase) const {
  if (!usesHardware(traversal.kind, traversal.constants.cut)) return 0;
  beginDrawing(traversal, phase == layout::kEarly);
  std::uint32_t calls = of_host_.drawForward(traversal, phase);
  for (const BinDraw& draw : output_.draws) calls += drawBin(traversal, draw, phase, 0);
  calls += drawQueue(traversal, output_.impostors, layout::impostorQueue(phase));
  if (traversal.maySpill() && phase + 1 == traversal.phaseCount())
    calls += drawQueue(traversal, output_.spilled, layout::kSpilledScreenQueue);
  traversal.commands->endDrawing();

  if (output_.gather != VK_NULL_HANDLE) {
    traversal.use(gpu::kComputeRead, {{&traversal.view->attachment_memory, gpu::kComputeRead},
                                      {&traversal.visibility->pixels, gpu::kComputeWrite}});
    traversal.dispatchPixels(output_.gather, traversal.constants.size);
  }
  return calls;
}

std::uint32_t HardwarePass::nameLayers(const Traversal& traversal) const {
  std::uint32_t calls = 0;
  beginDrawing(traversal, false);
  for (std::uint32_t phase = 0; phase < traversal.phaseCount(); ++phase) {
    for (const BinDraw& draw : output_.draws)
      calls += draw.may_blend ? drawBin(traversal, draw, phase, layout::kNamingStep) : 0;
  }
  traversal.commands->endDrawing();
  return calls;
}

}  // namespace myr::render
