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

constexpr layout::ViewFeatures kViewShading = layout::kViewLighting | layout::kViewGBuffer | layout::kViewUnlit;

}  // namespace

ShadePass::ShadePass(gpu::Pipelines& pipelines, const ViewKind& kind) : kind_(kind) {
  if (kind.has(layout::kViewForward | layout::kViewCasting | layout::kViewDepthOnly | layout::kViewBlendedOnly)) return;
  if (kind.has(layout::kViewDebug)) {
    shaders_.front() =
        pipelines.compute(kDebugCode, "debug modes", kind.seeing(layout::kSceneVertices | layout::kSceneImpostors));
    return;
  }
  const bool listed = kind.has(layout::kSceneListsTiles);
  if (listed) classify_ = pipelines.compute(kClassifyCode, "classify tiles", kind.seeing({}));
  // A shader only asks whether there are lists, so any of those features will do to tell it.
  ViewKind seen = kind;
  seen.scene = (kind.scene & layout::kSceneSurfaces) | onlyIf(listed, layout::kSceneHostShaders);
  const auto make = [&](std::uint32_t shader) {
    ViewKind own = seen;
    if (shader == layout::kImpostorShader) own.scene |= kind.scene & layout::kScenePaint;
    return pipelines.compute(kShadeCode, "shade", own.seeing(own.scene, kViewShading, shader));
  };
  if (!listed) {
    shaders_.front() = make(kind.has(layout::kSceneTextures) ? layout::kTexturedShader : layout::kPlainShader);
    return;
  }
  for (std::uint32_t shader = 0; shader < layout::kFirstHostShader; ++shader) {
    if (kind.mayNeedShader(shader)) shaders_[shader] = make(shader);
  }
}

void ShadePass::compile(HostShader& shader) const {
  if (classify_ != VK_NULL_HANDLE && kind_.has(layout::kSceneHostShaders) && shader.suits(false)) pipelineOf(shader);
}

VkPipeline ShadePass::pipelineOf(HostShader& shader) const {
  return shader.pipelines.compute(
      shader.compute_code, "shade for the host",
      kind_.seeing(layout::kSceneShading | layout::kSceneHostShaders, kViewShading, layout::kFirstHostShader));
}

bool ShadePass::shades(const Traversal& traversal) const {
  return shaders_.front() != VK_NULL_HANDLE && (traversal.makesLight() || traversal.targets->hasGBuffer());
}

void ShadePass::prepare(const Traversal& traversal) const {
  if (!shades(traversal)) return;
  View& view = *traversal.view;
  if (classify_ != VK_NULL_HANDLE) {
    traversal.use(gpu::kComputeRead, {{&traversal.visibility->pixels, gpu::kComputeRead},
                                      {&view.tiles, gpu::kComputeWrite},
                                      {&traversal.buffers->counters, gpu::kComputeWrite}});
    traversal.dispatchPixels(classify_, traversal.constants.size, layout::kClassifyTiles * layout::kShadeTile);
  }
  traversal.use(gpu::kComputeRead, {{&traversal.visibility->pixels, gpu::kComputeRead},
                                    {&view.tiles, gpu::kComputeRead},
                                    {&view.layers.buffer, gpu::kComputeRead},
                                    {traversal.shadowMaps(), gpu::kComputeRead},
                                    {&view.screen_shade, gpu::kComputeRead},
                                    {&view.backdrop, gpu::kComputeWrite},
                                    {&view.colors, gpu::kComputeWrite},
                                    {&view.resolved, gpu::kComputeWrite}});
}

void ShadePass::record(const Traversal& traversal) const {
  if (!shades(traversal)) return;
  if (classify_ == VK_NULL_HANDLE) {
    traversal.dispatchPixels(shaders_.front(), traversal.constants.size);
    return;
  }
  // The dearest goes first, and the others fill in around it.
  if (kind_.has(layout::kSceneHostShaders))
    traversal.forEachHostShader({}, [&](HostShader& shader, std::uint32_t number) {
      traversal.dispatchQueue(pipelineOf(shader), layout::shaderQueue(number));
    });
  for (std::uint32_t shader = layout::kFirstHostShader; shader-- > 0;) {
    if (shaders_[shader] != VK_NULL_HANDLE) traversal.dispatchQueue(shaders_[shader], layout::shaderQueue(shader));
  }
}

}  // namespace myr::render
