#include "render/passes/compose/compose.h"

namespace myr::render {
namespace {

constexpr auto kComposeCode = std::to_array<std::uint32_t>({
#include "compose.comp.inc"
});
constexpr auto kResolveCode = std::to_array<std::uint32_t>({
#include "resolve.comp.inc"
});
constexpr auto kResolveSamplesCode = std::to_array<std::uint32_t>({
#include "resolve_samples.comp.inc"
});
constexpr auto kFlattenCode = std::to_array<std::uint32_t>({
#include "flatten.comp.inc"
});
constexpr auto kFlattenSamplesCode = std::to_array<std::uint32_t>({
#include "flatten_samples.comp.inc"
});
constexpr auto kDeepListsCode = std::to_array<std::uint32_t>({
#include "deep_lists.comp.inc"
});
constexpr auto kExportDepthCode = std::to_array<std::uint32_t>({
#include "export_depth.comp.inc"
});

constexpr auto kScreenCode = std::to_array<std::uint32_t>({
#include "screen.vert.inc"
});
constexpr auto kBlendCode = std::to_array<std::uint32_t>({
#include "blend.frag.inc"
});

}  // namespace

ComposePass::ComposePass(gpu::Pipelines& pipelines, const ViewKind& kind)
    : export_depth_(pipelines.compute(kExportDepthCode, "export depth", {.features = depthFeatures(kind.features)})) {
  const bool blends = kind.has(layout::kBlendFeature);
  const bool has_samples = kind.samples > 1;
  const gpu::Specialization constants{kind.samples,
                                      blends ? kind.features & (kShadingFeatures | layout::kBlendFeature) : 0};
  if (blends) deep_lists_ = pipelines.compute(kDeepListsCode, "deep lists");
  if (composesColors(kind.features)) {
    compose_ = pipelines.compute(kComposeCode, "compose", constants);
  } else if (kind.has(layout::kForwardFeature) && !kind.has(layout::kHostDepthFeature)) {
    compose_ = pipelines.compute(has_samples ? gpu::SpirV(kResolveSamplesCode) : kResolveCode, "resolve", constants);
  } else if (blends) {
    compose_ = pipelines.compute(has_samples ? gpu::SpirV(kFlattenSamplesCode) : kFlattenCode, "flatten", constants);
    blend_ = pipelines.graphics(kScreenCode, kBlendCode,
                                {VK_CULL_MODE_NONE, kind.samples, kind.color_format, kind.depth_format, true},
                                "blend layers", {});
  }
}

void ComposePass::record(const ViewContext& context) const {
  View& view = *context.view;
  const Targets& targets = context.settings->targets;
  const bool composes = compose_ != VK_NULL_HANDLE && (targets.color != VK_NULL_HANDLE || blend_ != VK_NULL_HANDLE);
  if (!composes && targets.depth == VK_NULL_HANDLE) return;

  visitDeepLists(context, layout::kSortingStep);
  context.use(gpu::kComputeRead, {{&view.pixels, gpu::kComputeRead},
                                  {&view.colors, gpu::kComputeRead},
                                  {&view.attachment_memory, gpu::kComputeRead},
                                  {context.shadowMaps(), gpu::kComputeRead},
                                  {&view.layers.buffer, gpu::kComputeWrite}});
  if (composes) context.dispatchPixels(compose_, view.shape.size);
  if (targets.depth != VK_NULL_HANDLE) context.dispatchPixels(export_depth_, view.shape.size);
  if (blend_ != VK_NULL_HANDLE) {
    blendOverAttachment(context);
  } else {
    visitDeepLists(context, layout::kEmptyingStep);
  }
}

void ComposePass::visitDeepLists(const ViewContext& context, std::uint32_t step) const {
  if (context.constants.layers == 0) return;
  gpu::Buffer& layers = context.view->layers.buffer;
  context.use(gpu::kComputeRead, {{&layers, gpu::kComputeWrite | gpu::kIndirect}});
  context.commands->push(layout::PassArguments{.step = step});
  context.commands->dispatchIndirect(deep_lists_, layers, 0);
}

void ComposePass::blendOverAttachment(const ViewContext& context) const {
  View& view = *context.view;
  context.use(gpu::kDrawRead, {{&view.attachment_memory, gpu::kColorAttachment | gpu::kDepthAttachment},
                               {&view.layers.buffer, gpu::kDrawRead}});
  context.commands->beginDrawing(context.attachments());
  for (std::uint32_t sample = 0; sample < context.constants.samples; ++sample) {
    context.commands->push(layout::PassArguments{.step = sample});
    context.commands->drawScreen(blend_);
  }
  context.commands->endDrawing();
  view.layers.are_empty = false;
}

}  // namespace myr::render
