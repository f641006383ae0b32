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
constexpr auto kMobileCutoutCode = std::to_array<std::uint32_t>({
#include "forward_cutout_mobile.frag.inc"
});
constexpr auto kImpostorVertexCode = std::to_array<std::uint32_t>({
#include "impostor.vert.inc"
});
constexpr auto kImpostorCode = std::to_array<std::uint32_t>({
#include "forward_impostor.frag.inc"
});
constexpr auto kSortCode = std::to_array<std::uint32_t>({
#include "sort_by_shader.comp.inc"
});
constexpr auto kScreenCode = std::to_array<std::uint32_t>({
#include "screen.vert.inc"
});
constexpr auto kSpilledCode = std::to_array<std::uint32_t>({
#include "forward_spilled.frag.inc"
});

constexpr std::uint32_t kSortWorkgroups = 256;

gpu::RasterState stateOf(const ViewKind& kind) {
  return {.samples = kind.samples, .color = kind.color_format, .depth = kind.depth_format};
}

void beginDrawing(const ViewContext& context, bool is_first) {
  View& view = *context.view;
  context.use(gpu::kDrawRead, {{&view.attachment_memory, gpu::kColorAttachment | gpu::kDepthAttachment},
                               {context.shadowMaps(), gpu::kDrawRead},
                               {&view.pixels, gpu::kDrawRead},
                               {&view.layers.buffer, gpu::kDrawWrite}});
  gpu::Attachments attachments = context.attachments();
  attachments.clear = is_first && !context.has(layout::kHostDepthFeature);
  context.commands->beginDrawing(attachments);
}

}  // namespace

ForwardPass::ForwardPass(gpu::Pipelines& pipelines, const ViewKind& kind) : kind_(kind) {
  if (!kind.has(layout::kForwardFeature)) return;
  const auto makeBin = [&](std::uint32_t bin, gpu::SpirV fragment, const char* name, std::uint32_t seen) {
    bins_[bin] = pipelines.graphics(kVertexCode, fragment, stateOf(kind), name, {bin, kind.features & seen});
  };
  constexpr std::uint32_t kForAnyShader = layout::kVertexFeatures | layout::kShadowsFeature;
  for (std::uint32_t shader = 0; shader <= layout::kPaintedShader; ++shader) {
    if (mayNeedShader(kind.features, shader)) makeBin(shader, kFragmentCode, "forward", kForAnyShader);
  }
  makeBin(layout::kTinyBin, kFragmentCode, "forward tiny", kShadingFeatures);
  if (kind.has(layout::kCutoutsFeature)) {
    makeBin(layout::kCutoutBin, kind.has(layout::kMobileFeature) ? gpu::SpirV(kMobileCutoutCode) : kCutoutCode,
            "forward cutouts", kShadingFeatures | layout::kBlendFeature | layout::kSamplesFeature);
  }
  if (kind.has(layout::kImpostorsFeature)) {
    impostors_ = pipelines.graphics(kImpostorVertexCode, kImpostorCode, stateOf(kind), "forward impostors",
                                    {.features = kind.features & kForAnyShader});
  }
  if (kind.has(layout::kHostShadersFeature)) sort_ = pipelines.compute(kSortCode, "sort by shader");
  if (kind.has(layout::kCappedFeature)) {
    gpu::RasterState state = stateOf(kind);
    state.cull = VK_CULL_MODE_NONE;
    spilled_ = pipelines.graphics(kScreenCode, kSpilledCode, state, "forward spilled",
                                  {.features = kind.features & kShadingFeatures});
  }
}

VkPipeline ForwardPass::pipelineOf(HostShader& shader) const {
  return shader.pipelines.graphics(kVertexCode, shader.fragment_code, stateOf(kind_), "forward for the host",
                                   {layout::kHostBin, kind_.features & (kShadingFeatures | layout::kCutoutsFeature)});
}

std::uint32_t ForwardPass::record(const ViewContext& context, std::uint32_t phase) const {
  if (sort_ != VK_NULL_HANDLE) sortByShader(context, phase);
  beginDrawing(context, phase == layout::kEarly);
  std::uint32_t calls = sort_ != VK_NULL_HANDLE ? drawHostShaders(context, phase) : 0;
  for (std::uint32_t bin = 0; bin < layout::kCutoutBin; ++bin) {
    const bool is_listed = bin == layout::kTinyBin && context.listsTriangles();
    calls +=
        context.drawBin(bins_[bin], bin, {.phase = phase, .list = is_listed ? layout::kSolidList : layout::kNoList});
  }
  calls += drawCutouts(context, {.phase = phase});
  calls += context.drawQueue(impostors_, layout::impostorQueue(phase));
  if (context.listsTriangles() && phase + 1 == context.phaseCount()) {
    calls += context.drawQueue(spilled_, layout::kSpilledScreenQueue);
  }
  context.commands->endDrawing();
  return calls;
}

void ForwardPass::sortByShader(const ViewContext& context, std::uint32_t phase) const {
  for (std::uint32_t step = 0; step < 2; ++step) {
    context.use(gpu::kComputeRead,
                {{&context.scene->work, gpu::kComputeWrite}, {&context.buffers->counters, gpu::kComputeWrite}});
    context.commands->push(layout::PassArguments{phase, step});
    context.commands->dispatch(sort_, kSortWorkgroups, 1);
  }
}

std::uint32_t ForwardPass::drawHostShaders(const ViewContext& context, std::uint32_t phase) const {
  std::uint32_t calls = 0;
  context.forEachHostShader(
      phase, [&](HostShader& shader, std::uint32_t queue) { calls += context.drawQueue(pipelineOf(shader), queue); });
  return calls;
}

std::uint32_t ForwardPass::drawCutouts(const ViewContext& context, layout::PassArguments arguments) const {
  const std::uint32_t calls = context.drawBin(bins_[layout::kCutoutBin], layout::kCutoutBin, arguments);
  if (!context.listsTriangles()) return calls;
  arguments.list = layout::kMixedList;
  return calls + context.drawBin(bins_[layout::kCutoutBin], layout::kCutoutBin, arguments);
}

std::uint32_t ForwardPass::nameLayers(const ViewContext& context) const {
  std::uint32_t calls = 0;
  beginDrawing(context, false);
  for (std::uint32_t phase = 0; phase < context.phaseCount(); ++phase) {
    calls += drawCutouts(context, {phase, layout::kNamingStep});
  }
  context.commands->endDrawing();
  return calls;
}

}  // namespace myr::render
