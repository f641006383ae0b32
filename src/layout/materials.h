// Materials and their maps, as they lie in the pool. An asset's materials come first, and then all their maps.
#ifndef MYRIAD_LAYOUT_MATERIALS_H
#define MYRIAD_LAYOUT_MATERIALS_H

#include "layout/geometry.h"

MYR_LAYOUT_BEGIN

// A texture is a layer of one of a few arrays: two for each size of square, with colour in the first and data in the
// second. An image that does not fill its layer is repeated until it does.
MYR_CONST uint kLeastArrayShift = 6U;
MYR_CONST uint kTextureArrays = 16U;
MYR_CONST uint kMaxTextureLayers = 1U << 16U;

// A texture word. Array : 4, layer : 16, the logarithms of the image's width and height : 4 each, and a set bit.
MYR_CONST uint kNoTexture = 0U;
MYR_FUNCTION uint makeTexture(uint array, uint layer, uvec2 shifts) {
  return array | (layer << 4U) | (shifts.x << 20U) | (shifts.y << 24U) | (1U << 28U);
}
MYR_FUNCTION uint textureArray(uint word) { return bitField(word, 0U, 4U); }
MYR_FUNCTION uint textureLayer(uint word) { return bitField(word, 4U, 16U); }
MYR_FUNCTION uint textureWidth(uint word) { return 1U << bitField(word, 20U, 4U); }
MYR_FUNCTION uint textureHeight(uint word) { return 1U << bitField(word, 24U, 4U); }
MYR_FUNCTION uint arraySide(uint array) { return 1U << (kLeastArrayShift + (array / 2U)); }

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
