#include "render/passes/compose/compose.h"

namespace myr::render {
namespace {

constexpr auto kComposeCode = std::to_array<std::uint32_t>({
#include "compose.comp.inc"
});
constexpr auto kShadeLayersCode = std::to_array<std::uint32_t>({
#include "shade_layers.comp.inc"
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

constexpr auto kBlendedTilesCode = std::to_array<std::uint32_t>({
#include "blended_tiles.vert.inc"
});
constexpr auto kBlendCode = std::to_array<std::uint32_t>({
#include "blend.frag.inc"
});

}  // namespace

ComposePass::ComposePass(gpu::Pipelines& pipelines, const ViewKind& kind)
    : export_depth_(pipelines.compute(kExportDepthCode, "export depth", kind.seeingDepth())) {
  const bool blends = kind.has(layout::kSceneBlend);
  const bool has_samples = kind.samples > 1;
  const gpu::Specialization constants =
      kind.seeing(onlyIf(blends, layout::kSceneShading | layout::kSceneBlend) | layout::kSceneEnvironments,
                  onlyIf(blends, layout::kViewLighting), kind.samples);
  if (blends) deep_lists_ = pipelines.compute(kDeepListsCode, "deep lists", kind.seeing({}));
  if (kind.composesColors()) {
    if (blends) shade_layers_ = pipelines.compute(kShadeLayersCode, "shade layers", constants);
    compose_ = pipelines.compute(kComposeCode, "compose", kind.seeing({}));
  } else if (kind.has(layout::kViewForward) && !kind.has(layout::kViewHostDepth)) {
    compose_ = pipelines.compute(has_samples ? gpu::SpirV(kResolveSamplesCode) : kResolveCode, "resolve", constants);
  } else if (blends) {
    compose_ = pipelines.compute(has_samples ? gpu::SpirV(kFlattenSamplesCode) : kFlattenCode, "flatten", constants);
    const auto makeDraw = [&](gpu::Blending blending, std::uint32_t draw) {
      return pipelines.graphics(kBlendedTilesCode, kBlendCode,
                                {kind.samples, kind.color_format, kind.depth_format, blending}, "blend layers",
                                kind.seeing({}, {}, draw));
    };
    if (kind.drawsGlass()) tint_ = makeDraw(gpu::Blending::kTint, layout::kTintingDraw);
    blend_ = makeDraw(gpu::Blending::kOver, kind.drawsGlass() ? layout::kAddingDraw : layout::kCoveringDraw);
  }
}

void ComposePass::shadeLayers(const Traversal& traversal) const {
  if (traversal.constants.layers == 0) return;
  visitDeepLists(traversal, layout::kSortingStep);
  if (shade_layers_ == VK_NULL_HANDLE) return;
  traversal.use(gpu::kComputeRead, {{&traversal.visibility->pixels, gpu::kComputeRead},
                                    {traversal.shadowMaps(), gpu::kComputeRead},
                                    {&traversal.view->backdrop, gpu::kComputeRead},
                                    {&traversal.view->layers.buffer, gpu::kComputeWrite | gpu::kIndirect}});
  traversal.view->layers.dispatchTiles(*traversal.commands, shade_layers_);
}

void ComposePass::record(const Traversal& traversal) const {
  View& view = *traversal.view;
  const Targets& targets = *traversal.targets;
  const bool composes = compose_ != VK_NULL_HANDLE && traversal.makesLight();
  if (!composes && !targets.has(layout::kDepthTarget)) return;
  traversal.use(gpu::kComputeRead, {{&traversal.visibility->pixels, gpu::kComputeRead},
                                    {&view.colors, gpu::kComputeRead},
                                    {&view.backdrop, gpu::kComputeRead},
                                    {&view.attachment_memory, gpu::kComputeRead},
                                    {traversal.shadowMaps(), gpu::kComputeRead},
                                    {&view.layers.buffer, gpu::kComputeWrite | gpu::kIndirect},
                                    {&view.resolved, gpu::kComputeWrite}});
  const bool only_blends =
      blend_ != VK_NULL_HANDLE || (shade_layers_ != VK_NULL_HANDLE && traversal.constants.supersampling == 1);
  if (composes && only_blends) view.layers.dispatchTiles(*traversal.commands, compose_);
  if (composes && !only_blends) traversal.dispatchPixels(compose_, traversal.targetSize());
  if (targets.has(layout::kDepthTarget)) traversal.dispatchPixels(export_depth_, traversal.targetSize());
  if (tint_ != VK_NULL_HANDLE) blendOverAttachment(traversal, tint_);
  if (blend_ != VK_NULL_HANDLE) blendOverAttachment(traversal, blend_);
  if (shade_layers_ == VK_NULL_HANDLE) visitDeepLists(traversal, layout::kEmptyingStep);  // else composing has done it
}

void ComposePass::visitDeepLists(const Traversal& traversal, std::uint32_t step) const {
  if (traversal.constants.layers == 0) return;
  gpu::Buffer& layers = traversal.view->layers.buffer;
  traversal.use(gpu::kComputeRead, {{&layers, gpu::kComputeWrite | gpu::kIndirect}});
  traversal.commands->push(layout::PassArguments{.step = step});
  traversal.commands->dispatchIndirect(deep_lists_, layers, offsetof(layout::DeepCounts, if_shared));
}

void ComposePass::blendOverAttachment(const Traversal& traversal, VkPipeline pipeline) {
  View& view = *traversal.view;
  traversal.use(gpu::kDrawRead, {{&view.attachment_memory, gpu::kColorAttachment | gpu::kDepthAttachment},
                                 {&view.layers.buffer, gpu::kDrawWrite | gpu::kDrawRead | gpu::kIndirect}});
  traversal.commands->beginDrawing(traversal.hostAttachments());
  for (std::uint32_t sample = 0; sample < traversal.constants.samples; ++sample) {
    traversal.commands->push(layout::PassArguments{.step = sample});
    traversal.commands->drawIndirect(pipeline, view.layers.buffer, offsetof(layout::DeepCounts, tile_vertices));
  }
  traversal.commands->endDrawing();
}

}  // namespace myr::render
