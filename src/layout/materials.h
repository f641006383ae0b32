// Materials and their maps, as they lie in the pool. An asset's materials come first, and then all their maps.
#ifndef MYRIAD_LAYOUT_MATERIALS_H
#define MYRIAD_LAYOUT_MATERIALS_H

#include "layout/geometry.h"
#include "layout/textures.h"

MYR_LAYOUT_BEGIN

MYR_CONST uint kRepeatWrap = 0U;
MYR_CONST uint kClampWrap = 1U;
MYR_CONST uint kMirrorWrap = 2U;

struct Map {
  vec4 linear;  // two columns, for UVs
  vec2 offset;
  uvec2 wrap;
  uint texture_word;
  uint uv_set;
  uint nearest;
  float strength;
};

MYR_CONST uint kBaseColorRole = 0U;
MYR_CONST uint kNormalRole = 1U;
MYR_CONST uint kMetallicRoughnessRole = 2U;
MYR_CONST uint kOcclusionRole = 3U;
MYR_CONST uint kEmissiveRole = 4U;

MYR_CONST uint kOpaqueAlpha = 0U;
MYR_CONST uint kMaskAlpha = 1U;
MYR_CONST uint kBlendAlpha = 2U;

struct Material {
  vec4 base_color;
  vec3 emissive;
  float metallic;
  float roughness;
  float alpha_cutoff;
  uint traits;  // a bit for each role that has a map : 5, alpha mode : 2, unlit : 1, slots on to its first map : 24
  uint key;     // a hash of its name, for paint
};

MYR_FUNCTION uint mapRoles(Material material) { return bitField(material.traits, 0U, 5U); }
MYR_FUNCTION uint alphaMode(Material material) { return bitField(material.traits, 5U, 2U); }
MYR_FUNCTION bool isUnlit(Material material) { return bitField(material.traits, 7U, 1U) != 0U; }
MYR_FUNCTION uint mapOffset(Material material) { return bitField(material.traits, 8U, 24U); }

MYR_LAYOUT_END
#endif
