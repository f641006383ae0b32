// Whether a masked or blended surface is there at a point.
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

// The set of UVs that its alpha is read by.
uint alphaUvSet(uint material_slot) {
  const Material material = loadMaterial(material_slot);
  return (mapRoles(material) & (1U << kBaseColorRole)) == 0U ? 0U : loadMap(material_slot + mapOffset(material)).uv_set;
}

// A blended surface is solid from `opaque_alpha` on.
uint opacityAt(uint material_slot, Uvs uvs, float vertex_alpha, float opaque_alpha) {
  const Material material = loadMaterial(material_slot);
  if (alphaMode(material) == kOpaqueAlpha) return kSolid;
  float alpha = material.base_color.a * vertex_alpha;
  if ((mapRoles(material) & (1U << kBaseColorRole)) != 0U) {
    alpha *= sampleMap(loadMap(material_slot + mapOffset(material)), uvs).a;
  }
  if (alphaMode(material) == kMaskAlpha) return alpha >= material.alpha_cutoff ? kSolid : kClear;
  if (alpha < kLeastAlpha) return kClear;
  return alpha >= opaque_alpha ? kSolid : kTranslucent;
}

#endif
