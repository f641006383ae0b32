#include "render/passes/compose/compose.h"

namespace myr::render {
namespace {

constexpr auto kComposeCode = std::to_array<std::uint32_t>({
#include "compose.comp.inc"
});
constexpr auto kExportDepthCode = std::to_array<std::uint32_t>({
#include "export_depth.comp.inc"
});

}  // namespace

ComposePass::ComposePass(gpu::Pipelines& pipelines, std::uint32_t features)
    : export_depth_(pipelines.compute(kExportDepthCode, "export depth")) {
  if (!isComposed(features)) return;
  const bool blends = (features & layout::kBlendFeature) != 0;
  compose_ = pipelines.compute(kComposeCode, "compose",
                               {.features = blends ? features & (kShadingFeatures | layout::kBlendFeature) : 0});
}

void ComposePass::record(const ViewContext& context) const {
  View& view = *context.view;
  const bool composes = context.constants.colors != 0;
  if (!composes && context.settings->depth == VK_NULL_HANDLE) return;
  context.use(gpu::kComputeRead, {{&view.pixels, gpu::kComputeRead},
                                  {&view.colors, gpu::kComputeRead},
                                  {context.shadowMaps(), gpu::kComputeRead},
                                  {&view.layers, gpu::kComputeWrite}});
  if (composes) context.dispatchPixels(compose_, view.shape.size);
  if (context.settings->depth != VK_NULL_HANDLE) context.dispatchPixels(export_depth_, view.shape.size);
}

}  // namespace myr::render
