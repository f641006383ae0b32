#include "render/passes/raster/mobile_raster.h"

namespace myr::render {
namespace {

constexpr auto kVertexCode = std::to_array<std::uint32_t>({
#include "raster.vert.inc"
});
constexpr auto kFragmentCode = std::to_array<std::uint32_t>({
#include "raster_mobile.frag.inc"
});
constexpr auto kCastCode = std::to_array<std::uint32_t>({
#include "cast_mobile.frag.inc"
});
constexpr auto kImpostorVertexCode = std::to_array<std::uint32_t>({
#include "impostor.vert.inc"
});
constexpr auto kImpostorCode = std::to_array<std::uint32_t>({
#include "impostor_mobile.frag.inc"
});
constexpr auto kCastImpostorCode = std::to_array<std::uint32_t>({
#include "cast_impostor_mobile.frag.inc"
});
constexpr auto kGatherCode = std::to_array<std::uint32_t>({
#include "gather_ids.comp.inc"
});

constexpr std::array kMixedBins{layout::kCutoutBin, layout::kSmallBin};

/// The list of triangles that takes the place of a bin, if any does.
std::uint32_t listOf(const ViewContext& context, std::uint32_t bin) {
  if (!context.listsTriangles()) return layout::kNoList;
  if (bin == layout::kTinyBin) return layout::kSolidList;
  return bin == layout::kSmallBin ? layout::kMixedList : layout::kNoList;
}

void beginDrawing(const ViewContext& context, bool is_first) {
  View& view = *context.view;
  gpu::Attachments attachments{.size = {view.size.x, view.size.y}, .clear = is_first};
  if (context.has(layout::kCastingFeature)) {
    context.use(gpu::kDrawRead, {{&view.pixels, gpu::kDrawWrite}});
  } else {
    attachments.color = view.id_attachments->color.view();
    attachments.depth = view.id_attachments->depth.view();
    context.use(gpu::kDrawRead, {{&view.attachment_memory, gpu::kColorAttachment | gpu::kDepthAttachment},
                                 {&view.colors, gpu::kDrawWrite},
                                 {&view.layers.buffer, gpu::kDrawWrite}});
  }
  context.commands->beginDrawing(attachments);
}

}  // namespace

MobileRasterPass::MobileRasterPass(gpu::Pipelines& pipelines, const ViewKind& kind) {
  if (!kind.has(layout::kMobileFeature) || kind.has(layout::kForwardFeature)) return;
  const bool casts = kind.has(layout::kCastingFeature);
  const auto stateOf = [&](VkCullModeFlags cull) {
    return casts ? gpu::RasterState{.cull = cull}
                 : gpu::RasterState{.cull = cull, .color = kIdFormat, .depth = kDepthFormat};
  };
  const std::uint32_t solid =
      kind.features & (layout::kVertexFeatures | layout::kCastingFeature | layout::kOverdrawFeature);
  const auto makeBin = [&](std::uint32_t bin, VkCullModeFlags cull, const char* name, gpu::Specialization constants) {
    bins_[bin] =
        pipelines.graphics(kVertexCode, casts ? gpu::SpirV(kCastCode) : kFragmentCode, stateOf(cull), name, constants);
  };
  makeBin(layout::kOneSidedBin, VK_CULL_MODE_BACK_BIT, "raster one-sided", {layout::kOneSidedBin, solid});
  makeBin(layout::kTinyBin, VK_CULL_MODE_BACK_BIT, "raster tiny", {layout::kTinyBin, solid});
  makeBin(layout::kTwoSidedBin, VK_CULL_MODE_NONE, "raster two-sided", {layout::kTwoSidedBin, solid});
  for (const std::uint32_t bin : kMixedBins) {
    makeBin(bin, VK_CULL_MODE_NONE, "raster mixed",
            {bin + layout::kMixedVariant, solid | (kind.features & layout::kAlphaFeatures)});
  }
  if (kind.has(layout::kImpostorsFeature)) {
    impostors_ = pipelines.graphics(kImpostorVertexCode, casts ? gpu::SpirV(kCastImpostorCode) : kImpostorCode,
                                    stateOf(VK_CULL_MODE_NONE), "raster impostors", {.features = solid});
  }
  if (!casts) gather_ = pipelines.compute(kGatherCode, "gather ids");
}

std::uint32_t MobileRasterPass::record(const ViewContext& context, std::uint32_t phase) const {
  beginDrawing(context, phase == layout::kEarly);
  std::uint32_t calls = 0;
  // What may discard goes last, so that the rest has filled the depth buffer.
  for (const std::uint32_t bin :
       {layout::kOneSidedBin, layout::kTwoSidedBin, layout::kTinyBin, kMixedBins[0], kMixedBins[1]}) {
    calls += context.drawBin(bins_[bin], bin, {.phase = phase, .list = listOf(context, bin)});
  }
  calls += context.drawQueue(impostors_, layout::impostorQueue(phase));
  context.commands->endDrawing();

  if (View& view = *context.view; gather_ != VK_NULL_HANDLE) {
    context.use(gpu::kComputeRead, {{&view.attachment_memory, gpu::kComputeRead}, {&view.pixels, gpu::kComputeWrite}});
    context.dispatchPixels(gather_, view.size);
  }
  return calls;
}

std::uint32_t MobileRasterPass::nameLayers(const ViewContext& context) const {
  std::uint32_t calls = 0;
  beginDrawing(context, false);
  for (std::uint32_t phase = 0; phase < context.phaseCount(); ++phase) {
    for (const std::uint32_t bin : kMixedBins)
      calls += context.drawBin(bins_[bin], bin, {phase, layout::kNamingStep, listOf(context, bin)});
  }
  context.commands->endDrawing();
  return calls;
}

}  // namespace myr::render
