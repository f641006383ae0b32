#include "render/passes/hardware/hardware.h"

namespace myr::render {
namespace {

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
  if (layout::drawsMeshes(traversal.kind.view, traversal.kind.device)) {
    traversal.commands->drawMeshesIndirect(pipeline, traversal.buffers->counters, queue * sizeof(layout::Queue));
  } else {
    traversal.commands->drawIndirect(pipeline, traversal.buffers->counters, queue * sizeof(layout::Queue));
  }
  return 1;
}

// A list takes the place of a bin of tiny clusters. The bin of cutouts has larger ones too.
std::uint32_t drawBin(const Traversal& traversal, const BinDraw& draw, std::uint32_t phase, std::uint32_t step) {
  const bool is_listed = draw.list != layout::kNoList && traversal.listsTriangles();
  std::uint32_t calls = 0;
  if (!is_listed || draw.bin == layout::kCutoutBin) {
    traversal.commands->push(layout::PassArguments{phase, step, layout::kNoList});
    calls += drawQueue(traversal, draw.pipeline, layout::binQueue(phase, draw.bin));
  }
  if (is_listed) {
    traversal.commands->push(layout::PassArguments{phase, step, draw.list});
    calls += drawQueue(traversal, draw.pipeline, layout::listQueue(phase, draw.list));
  }
  return calls;
}

}  // namespace

std::uint32_t HardwarePass::record(const Traversal& traversal, std::uint32_t phase) const {
  if (!traversal.has(layout::kViewHardwareOnly) && traversal.constants.cut.hardware_pixels >= layout::kInfiniteError)
    return 0;
  of_host_.sortForward(traversal, phase);
  beginDrawing(traversal, phase == layout::kEarly);
  std::uint32_t calls = of_host_.drawForward(traversal, phase);
  for (const BinDraw& draw : output_.draws) calls += drawBin(traversal, draw, phase, 0);
  calls += drawQueue(traversal, output_.impostors, layout::impostorQueue(phase));
  if (traversal.listsTriangles() && phase + 1 == traversal.phaseCount())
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
