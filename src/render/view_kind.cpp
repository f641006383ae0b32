#include "render/view_kind.h"

#include <array>

#include "layout/work.h"

namespace myr::render {
namespace {

/// The features that decide what is drawn, whatever it looks like.
constexpr layout::SceneFeatures kSceneGeometry =
    layout::kSceneVertices | layout::kSceneCutouts | layout::kSceneTransmission | layout::kSceneImpostors;

}  // namespace

ViewKind ViewKind::in(layout::SceneFeatures features) const {
  ViewKind kind = *this;
  kind.view |= onlyIf(has(layout::kViewForward) || has(layout::kDeviceMobile), layout::kViewHardwareOnly) |
               onlyIf(has(layout::kDevicePhone), layout::kViewCapped);
  const bool has_materials = !has(layout::kViewDepthOnly | layout::kViewDebug);
  kind.scene = features & ~layout::kSceneMotion &
               ~onlyIf(!has_materials || has(layout::kViewUnlit), layout::kSceneBlend | layout::kSceneLighting) &
               ~onlyIf(!has_materials, layout::kSceneTextures | layout::kScenePaint | layout::kSceneHostShaders |
                                           layout::kSceneShine | layout::kSceneFinishes);
  return kind;
}

DrawKinds ViewKind::drawnWith(layout::ViewFeatures options, layout::SceneFeatures features) const {
  ViewKind kind = *this;
  // A debug mode goes through the visibility buffer, with no shadows.
  if (hasAny(options, layout::kViewDebug))
    kind = {.view = view & (layout::kViewSamples | layout::kViewBatched), .device = device};
  kind.view |= options & ~(layout::kViewPrefetch | layout::kViewDepthTarget);
  kind = kind.in(features);
  if (hasAny(options, layout::kViewPrefetch) && kind.has(layout::kViewHostDepth)) kind = kind.withoutHost();

  const bool unbiases = hasAny(options, layout::kViewDepthTarget) && kind.redrawsForDepth();
  if (!kind.has(layout::kViewForward) || !(unbiases || kind.has(layout::kViewPick | layout::kViewScreenPasses)))
    return {kind};
  ViewKind for_ids = kind.unshaded();
  for_ids.view |= kind.view & layout::kViewScreenPasses;
  kind.view = kind.view & ~layout::kViewPick;
  return {kind, for_ids};
}

ViewKind ViewKind::ofCasters() const {
  return ViewKind{
      .view = (view & (layout::kViewCapped | layout::kViewClipped)) | layout::kViewCasting | layout::kViewBatched,
      .device = device}
      .in(scene & kSceneGeometry);
}

std::optional<ViewKind> ViewKind::ofLightMaps() const {
  if (!has(layout::kViewShadows) || !has(layout::kSceneLights)) return std::nullopt;
  ViewKind kind = ofCasters();
  kind.view = (kind.view & ~layout::kViewClipped) | layout::kViewLightMaps;
  return kind;
}

ViewKind ViewKind::unshaded() const {
  constexpr layout::ViewFeatures kKept =
      layout::kViewCapped | layout::kViewClipped | layout::kViewBatched | layout::kViewPick;
  return ViewKind{.view = (view & kKept) | layout::kViewDepthOnly, .device = device}.in(scene & kSceneGeometry);
}

ViewKind ViewKind::withoutHost() const {
  ViewKind kind = unshaded();
  if (has(layout::kViewDepthOnly) || !has(layout::kSceneTextures | layout::kScenePaint)) return kind;
  kind.view = kind.view & ~layout::kViewDepthOnly;
  return kind.in(scene & ~(layout::kSceneHostShaders | layout::kSceneShaping));
}

bool ViewKind::redrawsForDepth() const {
  return has(layout::kViewForward) && has(layout::kSceneDepthBias) &&
         !has(layout::kViewHostDepth | layout::kViewCapped);
}

bool ViewKind::composesColors() const {
  return !has(layout::kViewHostDepth | layout::kViewForward) &&
         (has(layout::kSceneBlend) || has(layout::kViewSamples | layout::kViewOverdraw));
}

bool ViewKind::drawsToLayers() const {
  // The host's attachments have no layers, and its vertex shaders pick none.
  const bool meets_host = has(layout::kViewForward) && (has(layout::kViewHostDepth) || has(layout::kSceneShaping));
  return hasAttachments() && !meets_host && has(layout::kViewBatched) && has(layout::kDeviceLayers);
}

bool ViewKind::mayNeedShader(std::uint32_t shader) const {
  constexpr std::array kNeeds{layout::SceneFeatures{}, layout::kSceneTextures, layout::kScenePaint,
                              layout::kSceneImpostors};
  return (scene & kNeeds[shader]) == kNeeds[shader];
}

}  // namespace myr::render
