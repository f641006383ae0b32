#include <myriad/compile_ahead.h>

#include <thread>

#include "api/draw_desc.h"
#include "api/objects.h"
#include "api/renderer_object.h"

using namespace myr;
using namespace myr::api;

namespace {

struct Feature {
  MyrFeature bit;
  layout::SceneFeatures scene{};
  layout::ViewFeatures options{};
};

constexpr auto kFeatures = std::to_array<Feature>({
    {MYR_FEATURE_ANY_ASSET, layout::kSceneTextures | layout::kSceneMoreUvs | layout::kSceneAlpha |
                                layout::kSceneImpostors | layout::kSceneDepthBias | layout::kSceneDualBones |
                                layout::kSceneLobes | layout::kSceneTransmission | layout::kSceneShine |
                                layout::kSceneVariants},
    {MYR_FEATURE_PAGE_SOURCES, layout::kSceneClusterGrids | layout::kSceneAlpha | layout::kSceneShine},
    {MYR_FEATURE_PAINT, layout::kSceneOfPaint},
    {MYR_FEATURE_POSES, layout::kSceneRigs},
    {MYR_FEATURE_PIECES, layout::kScenePieces},
    {MYR_FEATURE_PLANTS, layout::kScenePlants},
    {MYR_FEATURE_RAYS},
    {MYR_FEATURE_PICKS, {}, layout::kViewPick},
    {MYR_FEATURE_TRIANGLE_CAPS, {}, layout::kViewCapped},
    {MYR_FEATURE_CLIP_PLANES, {}, layout::kViewClipped},
    {MYR_FEATURE_PREFETCH, {}, layout::kViewPrefetch},
    {MYR_FEATURE_PICTURE_GBUFFERS, layout::kSceneMotion, layout::kViewGBuffer},
    {MYR_FEATURE_DEBUG_MODES, {}, layout::kViewDebug | layout::kViewOverdraw},
    {MYR_FEATURE_ENVIRONMENTS, layout::kSceneEnvironments | layout::kSceneShine},
    {MYR_FEATURE_LIGHTS, layout::kSceneLights},
    {MYR_FEATURE_FINISHES, layout::kSceneOfFinishes},
    {MYR_FEATURE_MATERIAL_MODES, {}, layout::kViewChannels},
});

constexpr std::uint32_t kMostCompileThreads = 256;

render::CompileRequest toRequest(const MyrCompileDesc& desc) {
  checkArgument(desc.features >> kFeatures.size() == 0, "features has a bit that is no MyrFeature: {:#x}",
                desc.features);
  checkArgument(desc.threads <= kMostCompileThreads, "at most {} threads can compile", kMostCompileThreads);
  checkArgument(desc.assets != nullptr || desc.asset_count == 0, "assets is NULL");
  const auto names = [&](MyrFeature bit) { return (desc.features & static_cast<std::uint32_t>(bit)) != 0; };
  render::CompileRequest request{
      .rays = names(MYR_FEATURE_RAYS),
      .threads = orDefault(desc.threads, std::max(std::thread::hardware_concurrency() / 2, 1U))};
  for (const Feature& feature : kFeatures) {
    request.scene |= onlyIf(names(feature.bit), feature.scene);
    request.options |= onlyIf(names(feature.bit), feature.options);
  }
  for (const MyrAsset* asset : std::span(desc.assets, desc.asset_count))
    request.scene |= render::featuresOf(*required(asset, "an asset").asset);
  for (const MyrViewDesc& view : readStructs(desc.views, desc.view_count, "views"))
    request.views.push_back(withinItem("view", request.views.size(), [&] { return toShape(&view); }));
  return request;
}

}  // namespace

MyrResult myrCompileAhead(MyrRenderer* renderer, const MyrCompileDesc* desc, MyrError* error) {
  return guard(error, [&] { unwrap(renderer).compileAhead(toRequest(readStruct(desc, "desc"))); });
}
