#include "render/passes/forward/forward.h"

namespace myr::render {
namespace {

constexpr auto kVertexCode = std::to_array<std::uint32_t>({
#include "forward.vert.inc"
});
constexpr auto kFragmentCode = std::to_array<std::uint32_t>({
#include "forward.frag.inc"
});
constexpr auto kCutoutCode = std::to_array<std::uint32_t>({
#include "forward_cutout.frag.inc"
});
constexpr auto kImpostorVertexCode = std::to_array<std::uint32_t>({
#include "impostor.vert.inc"
});
constexpr auto kImpostorCode = std::to_array<std::uint32_t>({
#include "forward_impostor.frag.inc"
});
constexpr auto kGatherCode = std::to_array<std::uint32_t>({
#include "gather.comp.inc"
});
constexpr auto kGatherSamplesCode = std::to_array<std::uint32_t>({
#include "gather_samples.comp.inc"
});

}  // namespace

ForwardPass::ForwardPass(gpu::Pipelines& pipelines, std::uint32_t features) {
  if ((features & layout::kForwardFeature) == 0) return;
  const bool multisampled = (features & layout::kSamplesFeature) != 0;
  const gpu::RasterState state{
      .samples = multisampled ? 4U : 1U, .color = kForwardColorFormat, .depth = kForwardDepthFormat};
  constexpr std::uint32_t kForAnyShader = layout::kVertexFeatures | layout::kShadowsFeature;
  for (std::uint32_t shader = 0; shader <= layout::kPaintedShader; ++shader) {
    if (!mayNeedShader(features, shader)) continue;
    bins_[shader] =
        pipelines.graphics(kVertexCode, kFragmentCode, state, "forward", {shader, features & kForAnyShader});
  }
  if ((features & layout::kCutoutsFeature) != 0) {
    bins_[layout::kCutoutBin] = pipelines.graphics(kVertexCode, kCutoutCode, state, "forward cutouts",
                                                   {layout::kCutoutBin, features & kShadingFeatures});
  }
  if ((features & layout::kImpostorsFeature) != 0) {
    impostors_ = pipelines.graphics(kImpostorVertexCode, kImpostorCode, state, "forward impostors",
                                    {.features = features & kForAnyShader});
  }
  gather_ = pipelines.compute(multisampled ? gpu::SpirV(kGatherSamplesCode) : kGatherCode, "gather");
}

std::uint32_t ForwardPass::record(const ViewContext& context, std::uint32_t phase) const {
  gpu::Commands& commands = *context.commands;
  View& view = *context.view;
  commands.prepare(*view.color_attachment);
  commands.prepare(*view.depth_attachment);
  context.use(gpu::kDrawRead, {{view.color_attachment.get(), gpu::kColorAttachment},
                               {view.depth_attachment.get(), gpu::kDepthAttachment},
                               {context.shadowMaps(), gpu::kDrawRead},
                               {&view.layers, gpu::kDrawWrite}});
  commands.push(layout::PassArguments{.phase = phase});

  std::uint32_t calls = 0;
  commands.beginDrawing(*view.color_attachment, *view.depth_attachment, phase == layout::kEarly);
  for (std::uint32_t bin = 0; bin < layout::kBinCount; ++bin) {
    if (bins_[bin] == VK_NULL_HANDLE) continue;
    context.drawQueue(bins_[bin], layout::binQueue(phase, bin));
    ++calls;
  }
  if (impostors_ != VK_NULL_HANDLE) {
    context.drawQueue(impostors_, layout::impostorQueue(phase));
    ++calls;
  }
  commands.endDrawing();
  return calls;
}

void ForwardPass::gather(const ViewContext& context, bool colors) const {
  View& view = *context.view;
  context.use(gpu::kComputeRead, {{view.color_attachment.get(), gpu::kComputeRead},
                                  {view.depth_attachment.get(), gpu::kComputeRead},
                                  {&view.pixels, gpu::kComputeWrite},
                                  {&view.colors, gpu::kComputeWrite}});
  context.commands->push(layout::PassArguments{.step = colors ? 1U : 0U});
  context.dispatchPixels(gather_, view.size);
}

}  // namespace myr::render
