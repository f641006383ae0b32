#include "render/passes/shade/shade.h"

namespace myr::render {
namespace {

constexpr auto kShadeCode = std::to_array<std::uint32_t>({
#include "shade.comp.inc"
});
constexpr auto kClassifyCode = std::to_array<std::uint32_t>({
#include "classify.comp.inc"
});
constexpr auto kDebugCode = std::to_array<std::uint32_t>({
#include "debug.comp.inc"
});

}  // namespace

ShadePass::ShadePass(gpu::Pipelines& pipelines, std::uint32_t features) {
  if ((features & (layout::kForwardFeature | layout::kCastingFeature)) != 0) return;
  if ((features & layout::kDebugFeature) != 0) {
    shaders_.front() = pipelines.compute(
        kDebugCode, "debug modes", {.features = features & (layout::kVertexFeatures | layout::kImpostorsFeature)});
    return;
  }
  const bool listed = (features & (layout::kTexturesFeature | layout::kPaintFeature | layout::kImpostorsFeature)) != 0;
  if (listed) classify_ = pipelines.compute(kClassifyCode, "classify tiles");
  // A shader only asks whether there are lists, so any of those features will do to tell it.
  const std::uint32_t seen =
      (features & (layout::kVertexFeatures | layout::kShadowsFeature)) | (listed ? layout::kTexturesFeature : 0);
  for (std::uint32_t shader = 0; shader < layout::kShaderCount; ++shader) {
    if (mayNeedShader(features, shader)) shaders_[shader] = pipelines.compute(kShadeCode, "shade", {shader, seen});
  }
}

void ShadePass::record(const ViewContext& context) const {
  if (context.settings->color == VK_NULL_HANDLE) return;
  View& view = *context.view;
  if (classify_ != VK_NULL_HANDLE) {
    context.use(gpu::kComputeRead, {{&view.pixels, gpu::kComputeRead},
                                    {&view.tiles, gpu::kComputeWrite},
                                    {&context.buffers->counters, gpu::kComputeWrite}});
    context.dispatchPixels(classify_, view.size, layout::kClassifyTiles * layout::kShadeTile);
  }
  context.use(gpu::kComputeRead, {{&view.pixels, gpu::kComputeRead},
                                  {&view.tiles, gpu::kComputeRead},
                                  {context.shadowMaps(), gpu::kComputeRead},
                                  {&view.colors, gpu::kComputeWrite}});
  if (classify_ == VK_NULL_HANDLE) {
    context.dispatchPixels(shaders_.front(), view.size);
    return;
  }
  // The dearest goes first, and the others fill in around it.
  for (std::uint32_t shader = layout::kShaderCount; shader-- > 0;) {
    if (shaders_[shader] != VK_NULL_HANDLE) context.dispatchQueue(shaders_[shader], layout::tileQueue(shader));
  }
}

}  // namespace myr::render
