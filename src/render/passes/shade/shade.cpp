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

ShadePass::ShadePass(gpu::Pipelines& pipelines, std::uint32_t features) : features_(features) {
  if ((features & (layout::kForwardFeature | layout::kCastingFeature | layout::kDepthOnlyFeature)) != 0) return;
  if ((features & layout::kDebugFeature) != 0) {
    shaders_.front() = pipelines.compute(
        kDebugCode, "debug modes", {.features = features & (layout::kVertexFeatures | layout::kImpostorsFeature)});
    return;
  }
  const bool listed = (features & layout::kListedFeatures) != 0;
  if (listed) classify_ = pipelines.compute(kClassifyCode, "classify tiles");
  // A shader only asks whether there are lists, so any of those features will do to tell it.
  const std::uint32_t seen =
      (features & (layout::kVertexFeatures | layout::kShadowsFeature | layout::kGBufferFeature)) |
      (listed ? layout::kTexturesFeature : 0);
  for (std::uint32_t shader = 0; shader < layout::kFirstHostShader; ++shader) {
    if (mayNeedShader(features, shader)) shaders_[shader] = pipelines.compute(kShadeCode, "shade", {shader, seen});
  }
}

VkPipeline ShadePass::pipelineOf(HostShader& shader) const {
  constexpr std::uint32_t kSeen = kShadingFeatures | layout::kHostShadersFeature | layout::kGBufferFeature;
  return shader.pipelines.compute(shader.compute_code, "shade for the host",
                                  {layout::kFirstHostShader, features_ & kSeen});
}

void ShadePass::record(const ViewContext& context) const {
  if (context.settings->targets.color == VK_NULL_HANDLE && context.constants.targets == 0) return;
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
  context.forEachHostShader(layout::kEarly, [&](HostShader& shader, std::uint32_t queue) {
    context.dispatchQueue(pipelineOf(shader), queue);
  });
  for (std::uint32_t shader = layout::kFirstHostShader; shader-- > 0;) {
    if (shaders_[shader] != VK_NULL_HANDLE)
      context.dispatchQueue(shaders_[shader], layout::shaderQueue(layout::kEarly, shader));
  }
}

}  // namespace myr::render
