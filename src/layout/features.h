// Shaders are specialised by what the scene and the view use, so that they pay for nothing else. In C++, each set of
// features is a type of its own.
#ifndef MYRIAD_LAYOUT_FEATURES_H
#define MYRIAD_LAYOUT_FEATURES_H

#include "layout/portable.h"

#ifdef __cplusplus
#include <concepts>
#endif

MYR_LAYOUT_BEGIN

#ifdef __cplusplus
enum class SceneFeatures : uint {};   // NOLINT(performance-enum-size): shaders read these three as words
enum class ViewFeatures : uint {};    // NOLINT(performance-enum-size)
enum class DeviceFeatures : uint {};  // NOLINT(performance-enum-size)

template <typename T>
concept FeatureSet = std::same_as<T, SceneFeatures> || std::same_as<T, ViewFeatures> || std::same_as<T, DeviceFeatures>;

template <FeatureSet Set>
constexpr Set operator|(Set a, Set b) {
  return Set{static_cast<uint>(a) | static_cast<uint>(b)};
}
template <FeatureSet Set>
constexpr Set operator&(Set a, Set b) {
  return Set{static_cast<uint>(a) & static_cast<uint>(b)};
}
template <FeatureSet Set>
constexpr Set operator~(Set a) {
  return Set{~static_cast<uint>(a)};
}
template <FeatureSet Set>
constexpr Set& operator|=(Set& a, Set b) {
  return a = a | b;
}
template <FeatureSet Set>
constexpr bool hasAny(Set set, Set wanted) {
  return (set & wanted) != Set{};
}
template <FeatureSet Set>
constexpr Set onlyIf(bool holds, Set set) {
  return holds ? set : Set{};
}
#else
#define SceneFeatures uint
#define ViewFeatures uint
#define DeviceFeatures uint
// A macro, so that it can be part of a constant.
#define hasAny(set, wanted) (((set) & (wanted)) != 0U)
#endif

MYR_CONST SceneFeatures kSceneClusterGrids = SceneFeatures(1U << 0U);  // a page source, with a grid for each cluster
MYR_CONST SceneFeatures kSceneTextures = SceneFeatures(1U << 1U);
MYR_CONST SceneFeatures kScenePaint = SceneFeatures(1U << 2U);
MYR_CONST SceneFeatures kSceneCutouts = SceneFeatures(1U << 3U);
MYR_CONST SceneFeatures kSceneBlend = SceneFeatures(1U << 4U);
MYR_CONST SceneFeatures kSceneRigs = SceneFeatures(1U << 5U);
MYR_CONST SceneFeatures kScenePieces = SceneFeatures(1U << 6U);
MYR_CONST SceneFeatures kScenePlants = SceneFeatures(1U << 7U);  // that move
MYR_CONST SceneFeatures kSceneImpostors = SceneFeatures(1U << 8U);
MYR_CONST SceneFeatures kSceneHostShaders = SceneFeatures(1U << 9U);
MYR_CONST SceneFeatures kSceneMotion = SceneFeatures(1U << 10U);     // it remembers where things were
MYR_CONST SceneFeatures kSceneMoreUvs = SceneFeatures(1U << 11U);    // a map on a third or later set of UVs
MYR_CONST SceneFeatures kSceneDepthBias = SceneFeatures(1U << 12U);  // close layers
MYR_CONST SceneFeatures kSceneDualBones = SceneFeatures(1U << 13U);  // a mesh that blends dual quaternions
MYR_CONST SceneFeatures kSceneShaping = SceneFeatures(1U << 14U);    // a host's shader that cuts out or moves vertices
MYR_CONST SceneFeatures kSceneLobes = SceneFeatures(1U << 15U);      // a material with a coat, sheen or the like
MYR_CONST SceneFeatures kSceneEnvironments = SceneFeatures(1U << 16U);
MYR_CONST SceneFeatures kSceneLights = SceneFeatures(1U << 17U);  // besides the sun
MYR_CONST SceneFeatures kSceneTransmission = SceneFeatures(1U << 18U);
MYR_CONST SceneFeatures kSceneShine = SceneFeatures(1U << 19U);     // a surface so smooth that lost normals would show
MYR_CONST SceneFeatures kSceneFinishes = SceneFeatures(1U << 20U);  // of paint
MYR_CONST SceneFeatures kSceneVariants = SceneFeatures(1U << 21U);

// Those that change where a vertex is or what it holds. Nearly every shader depends on them.
MYR_CONST SceneFeatures kSceneVertices = kSceneDepthBias | kSceneDualBones | kSceneClusterGrids | kSceneRigs |
                                         kScenePieces | kScenePlants | kSceneMoreUvs | kSceneShaping | kSceneVariants;
// Those that change how a surface is lit.
MYR_CONST SceneFeatures kSceneLighting = kSceneLobes | kSceneEnvironments | kSceneLights;
// Those that change a material shader, whichever maps and paint it is for.
MYR_CONST SceneFeatures kSceneSurfaces =
    kSceneVertices | kSceneLighting | kSceneTransmission | kSceneShine | kSceneFinishes;
// Those that change what a material shader does.
MYR_CONST SceneFeatures kSceneShading = kSceneSurfaces | kSceneTextures | kScenePaint;
// All that a livery needs, without a finish and with one.
MYR_CONST SceneFeatures kSceneOfPaint = kScenePaint | kSceneShine;
MYR_CONST SceneFeatures kSceneOfFinishes = kSceneOfPaint | kSceneFinishes | kSceneLobes;
MYR_CONST SceneFeatures kSceneAlpha = kSceneCutouts | kSceneBlend;
// Those that change whether a surface is there.
MYR_CONST SceneFeatures kSceneOpacity = kSceneAlpha | kSceneTransmission;
// Those with which tiles of pixels are listed by material shader. Without them, one shader for all costs less.
MYR_CONST SceneFeatures kSceneListsTiles = kScenePaint | kSceneImpostors | kSceneHostShaders;

MYR_CONST ViewFeatures kViewBatched = ViewFeatures(1U << 0U);  // one traversal serves several views
MYR_CONST ViewFeatures kViewShadows = ViewFeatures(1U << 1U);  // it is shaded with cascades
MYR_CONST ViewFeatures kViewCasting = ViewFeatures(1U << 2U);  // it draws casters into shadow maps
MYR_CONST ViewFeatures kViewForward = ViewFeatures(1U << 3U);
MYR_CONST ViewFeatures kViewSamples = ViewFeatures(1U << 4U);    // several a pixel
MYR_CONST ViewFeatures kViewHostDepth = ViewFeatures(1U << 5U);  // if it is forward, it has the host's colour too
MYR_CONST ViewFeatures kViewGBuffer = ViewFeatures(1U << 6U);
MYR_CONST ViewFeatures kViewUnlit = ViewFeatures(1U << 7U);  // it has a G-buffer, and no picture
MYR_CONST ViewFeatures kViewDepthOnly = ViewFeatures(1U << 8U);
MYR_CONST ViewFeatures kViewDebug = ViewFeatures(1U << 9U);
MYR_CONST ViewFeatures kViewOverdraw = ViewFeatures(1U << 10U);
MYR_CONST ViewFeatures kViewPick = ViewFeatures(1U << 11U);
MYR_CONST ViewFeatures kViewCapped = ViewFeatures(1U << 12U);        // in triangles
MYR_CONST ViewFeatures kViewHistory = ViewFeatures(1U << 13U);       // for temporal anti-aliasing
MYR_CONST ViewFeatures kViewHardwareOnly = ViewFeatures(1U << 14U);  // it is forward, or on the mobile tier
MYR_CONST ViewFeatures kViewClipped = ViewFeatures(1U << 15U);       // by planes
MYR_CONST ViewFeatures kViewBlendedOnly = ViewFeatures(1U << 16U);
MYR_CONST ViewFeatures kViewLightMaps = ViewFeatures(1U << 17U);  // it casts for lights, and not for the sun
MYR_CONST ViewFeatures kViewOcclusion = ViewFeatures(1U << 18U);  // ambient
MYR_CONST ViewFeatures kViewSoftShadows = ViewFeatures(1U << 19U);
MYR_CONST ViewFeatures kViewChannels = ViewFeatures(1U << 20U);  // it shows one of its materials', in place of light
// A draw may ask for these two as well. They decide which kinds of view it is drawn as, and no shader sees them.
MYR_CONST ViewFeatures kViewPrefetch = ViewFeatures(1U << 21U);
MYR_CONST ViewFeatures kViewDepthTarget = ViewFeatures(1U << 22U);

// Those that search the depth around each pixel for what shades it.
MYR_CONST ViewFeatures kViewScreenShade = kViewOcclusion | kViewSoftShadows;
// Those that need the visibility buffer before anything is shaded.
MYR_CONST ViewFeatures kViewScreenPasses = kViewScreenShade | kViewHistory;
// Those that change how a surface is lit.
MYR_CONST ViewFeatures kViewLighting = kViewShadows | kViewScreenShade | kViewChannels;

MYR_CONST DeviceFeatures kDeviceMobile = DeviceFeatures(1U << 0U);  // the tier
MYR_CONST DeviceFeatures kDevicePhone = DeviceFeatures(1U << 1U);   // every view is capped
MYR_CONST DeviceFeatures kDeviceMeshShaders = DeviceFeatures(1U << 2U);
MYR_CONST DeviceFeatures kDeviceLayers = DeviceFeatures(1U << 3U);  // a vertex shader can pick an attachment's layer

MYR_FUNCTION bool drawsMeshes(ViewFeatures of_view, DeviceFeatures of_device) {
  return hasAny(of_device, kDeviceMeshShaders) && !hasAny(of_view, kViewHardwareOnly);
}

MYR_LAYOUT_END
#endif
