// Whether a surface that is masked, blended or of glass is there at a point.
#ifndef MYRIAD_ALPHA_GLSL
#define MYRIAD_ALPHA_GLSL

#include "render/textures/textures.glsl"

// Less than this would change no pixel.
const float kLeastAlpha = 1.0 / 512.0;

// Only the pipelines of bins that can hold cutouts are given this feature.
const bool kMayCutOut = hasAny(kSceneFeatures, kSceneCutouts);
// In place of a material's slot, where the cluster has no cutouts.
const uint kNoMaterial = 0U;

const uint kClear = 0U;
const uint kTranslucent = 1U;
const uint kSolid = 2U;

const bool kMayTransmit = hasAny(kSceneFeatures, kSceneTransmission);

bool isAlwaysSolid(Material material) {
  return alphaMode(material) == kOpaqueAlpha && !(kMayTransmit && transmits(material));
}

// The share of a point that a surface with this alpha covers.
float coverageOf(Material material, float alpha) {
  if (alphaMode(material) == kMaskAlpha) return step(material.alpha_cutoff, alpha);
  return alphaMode(material) == kBlendAlpha ? min(alpha, 1.0) : 1.0;
}

// The slots of the maps that say whether a surface is there, and whether light passes through it; 0 for none. They
// share one set of UVs, so the second counts only if it lies on that of the first.
uvec2 findAlphaMaps(uint material_slot, Material material) {
  const bool has_alpha = alphaMode(material) != kOpaqueAlpha && hasAny(mapRoles(material), 1U << kBaseColorRole);
  const uint first = has_alpha ? material_slot + mapOffset(material) : 0U;
  if (!kMayTransmit || !transmits(material)) return uvec2(first, 0U);
  const uint lobes = lobesSlot(material_slot, material);
  const uint roles = loadFilmAndVolume(lobes).roles;
  const uint second = firstLobeMap(lobes) + uint(bitCount(bitField(roles, 0U, kTransmissionRole)));
  const bool counts =
      hasAny(roles, 1U << kTransmissionRole) && (first == 0U || loadMap(first).uv_set == loadMap(second).uv_set);
  return uvec2(first, counts ? second : 0U);
}

// The set of UVs that those are read by.
uint alphaUvSet(uint material_slot) {
  const uvec2 maps = findAlphaMaps(material_slot, loadMaterial(material_slot));
  return maps == uvec2(0U) ? 0U : loadMap(max(maps.x, maps.y)).uv_set;
}

// A blended surface, or glass, is solid if it stops at least `opaque_alpha` of the light.
uint opacityAt(uint material_slot, Uvs uvs, float vertex_alpha, float opaque_alpha) {
  const Material material = loadMaterial(material_slot);
  if (isAlwaysSolid(material)) return kSolid;
  const bool is_glass = kMayTransmit && transmits(material);
  float alpha = material.base_color.a * vertex_alpha;
  float transmission = is_glass ? loadFilmAndVolume(lobesSlot(material_slot, material)).transmission : 0.0;
  const uvec2 maps = findAlphaMaps(material_slot, material);
  [[dont_unroll]] for (uint i = 0U; i < (kMayTransmit ? 2U : 1U); ++i) {
    const uint slot = i == 0U ? maps.x : maps.y;
    if (slot == 0U) continue;
    const vec4 texel = sampleMap(loadMap(slot), uvs);
    if (i == 0U) alpha *= texel.a;
    if (i == 1U) transmission *= texel.r;
  }
  alpha = coverageOf(material, alpha);
  if (alpha < kLeastAlpha) return kClear;
  return alpha * (1.0 - transmission) >= opaque_alpha ? kSolid : kTranslucent;
}

#endif
