#include "render/passes/compose/compose.h"

namespace myr::render {
namespace {

constexpr auto kComposeCode = std::to_array<std::uint32_t>({
#include "compose.comp.inc"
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
    : export_depth_(pipelines.compute(kExportDepthCode, "export depth")) {
  const bool blends = kind.has(layout::kBlendFeature);
  const gpu::Specialization constants{.features =
                                          blends ? kind.features & (kShadingFeatures | layout::kBlendFeature) : 0};
  if (isComposed(kind.features)) {
    compose_ = pipelines.compute(kComposeCode, "compose", constants);
  } else if (blends) {
    blend_ = pipelines.graphics(kScreenCode, kBlendCode,
                                {VK_CULL_MODE_NONE, kind.samples, kind.color_format, kind.depth_format, true},
                                "blend layers", constants);
  }
}

void ComposePass::blendOverAttachment(const ViewContext& context) const {
  View& view = *context.view;
  context.use(gpu::kDrawRead, {{&view.attachment_memory, gpu::kColorAttachment | gpu::kDepthAttachment},
                               {&view.pixels, gpu::kDrawRead},
                               {context.shadowMaps(), gpu::kDrawRead},
                               {&view.layers, gpu::kDrawRead}});
  context.commands->beginDrawing(context.attachments());
  context.commands->drawScreen(blend_);
  context.commands->endDrawing();
  view.layers_are_empty = false;
}

void ComposePass::record(const ViewContext& context) const {
  if (blend_ != VK_NULL_HANDLE) blendOverAttachment(context);
  View& view = *context.view;
  const bool composes = context.constants.colors != 0;
  if (!composes && context.settings->targets.depth == VK_NULL_HANDLE) return;
  context.use(gpu::kComputeRead, {{&view.pixels, gpu::kComputeRead},
                                  {&view.colors, gpu::kComputeRead},
                                  {context.shadowMaps(), gpu::kComputeRead},
                                  {&view.layers, gpu::kComputeWrite}});
  if (composes) context.dispatchPixels(compose_, view.shape.size);
  if (context.settings->targets.depth != VK_NULL_HANDLE) context.dispatchPixels(export_depth_, view.shape.size);
}

}  // namespace myr::render
