#include "render/view_kind.h"

#include <array>

#include "layout/work.h"

namespace myr::render {
namespace {

/// The features that decide what is drawn, whatever it looks like.
constexpr layout::SceneFeatures kSceneGeometry =
    layout::kSceneVertices | layout::kSceneCutouts | layout::kSceneImpostors;

}  // namespace

ViewKind ViewKind::in(layout::SceneFeatures features) const {
  ViewKind kind = *this;
  kind.view |= onlyIf(has(layout::kViewForward) || has(layout::kDeviceMobile), layout::kViewHardwareOnly) |
               onlyIf(has(layout::kDevicePhone), layout::kViewCapped);
  const bool has_materials = !has(layout::kViewDepthOnly | layout::kViewDebug);
  kind.scene = features & ~layout::kSceneMotion &
               ~onlyIf(!has_materials || has(layout::kViewUnlit), layout::kSceneBlend) &
               ~onlyIf(!has_materials, layout::kSceneTextures | layout::kScenePaint | layout::kSceneHostShaders);
  return kind;
}

ViewKind ViewKind::ofCasters() const {
  return ViewKind{.view = (view & layout::kViewCapped) | layout::kViewCasting | layout::kViewBatched, .device = device}
      .in(scene & kSceneGeometry);
}

ViewKind ViewKind::unshaded() const {
  constexpr layout::ViewFeatures kKept = layout::kViewCapped | layout::kViewBatched | layout::kViewPick;
  return ViewKind{.view = (view & kKept) | layout::kViewDepthOnly, .device = device}.in(scene & kSceneGeometry);
}

ViewKind ViewKind::withoutHost() const {
  ViewKind kind = unshaded();
  if (has(layout::kViewDepthOnly) || !has(layout::kSceneTextures | layout::kScenePaint)) return kind;
  kind.view = kind.view & ~layout::kViewDepthOnly;
  return kind.in(scene & ~layout::kSceneHostShaders);
}

bool ViewKind::composesColors() const {
  return !has(layout::kViewHostDepth | layout::kViewForward) &&
         (has(layout::kSceneBlend) || has(layout::kViewSamples | layout::kViewOverdraw));
}

bool ViewKind::drawsToLayers() const {
  const bool are_hosts = has(layout::kViewForward) && has(layout::kViewHostDepth);
  return hasAttachments() && !are_hosts && has(layout::kViewBatched) && has(layout::kDeviceLayers);
}

bool ViewKind::mayNeedShader(std::uint32_t shader) const {
  constexpr std::array kNeeds{layout::SceneFeatures{}, layout::kSceneTextures, layout::kScenePaint,
                              layout::kSceneImpostors};
  return (scene & kNeeds[shader]) == kNeeds[shader];
}

}  // namespace myr::render
