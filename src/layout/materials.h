// Materials and their maps, as they lie in the pool. An asset's materials come first, and again as each variant has
// them. Then each has its maps, any Lobes and FilmAndVolume, and the maps of those.
#ifndef MYRIAD_LAYOUT_MATERIALS_H
#define MYRIAD_LAYOUT_MATERIALS_H

#include "layout/geometry.h"
#include "layout/textures.h"

MYR_LAYOUT_BEGIN

MYR_CONST uint kRepeatWrap = 0U;
MYR_CONST uint kClampWrap = 1U;
MYR_CONST uint kMirrorWrap = 2U;

MYR_CONST uint kNearestMap = 1U;
MYR_CONST uint kLostNormalsMap = 2U;  // its alpha is 1 less the normals that its level has lost

struct Map {
  vec4 linear;  // two columns, for UVs
  vec2 offset;
  uvec2 wrap;
  uint texture_word;
  uint uv_set;
  uint traits;
  float strength;
};

MYR_CONST uint kBaseColorRole = 0U;
MYR_CONST uint kNormalRole = 1U;
MYR_CONST uint kMetallicRoughnessRole = 2U;
MYR_CONST uint kOcclusionRole = 3U;
MYR_CONST uint kEmissiveRole = 4U;
// The rest belong to lobes.
MYR_CONST uint kClearcoatRole = 5U;
MYR_CONST uint kClearcoatRoughnessRole = 6U;
MYR_CONST uint kClearcoatNormalRole = 7U;
MYR_CONST uint kSheenColorRole = 8U;
MYR_CONST uint kSheenRoughnessRole = 9U;
MYR_CONST uint kSpecularRole = 10U;
MYR_CONST uint kSpecularColorRole = 11U;
MYR_CONST uint kAnisotropyRole = 12U;
MYR_CONST uint kIridescenceRole = 13U;
MYR_CONST uint kFilmThicknessRole = 14U;
MYR_CONST uint kTransmissionRole = 15U;
MYR_CONST uint kThicknessRole = 16U;

MYR_CONST uint kOpaqueAlpha = 0U;
MYR_CONST uint kMaskAlpha = 1U;
MYR_CONST uint kBlendAlpha = 2U;

struct Material {
  vec4 base_color;
  vec3 emissive;
  float metallic;
  float roughness;
  float alpha_cutoff;
  uint traits;  // a bit for each role that has a map : 5, alpha mode : 2, unlit : 1, has lobes : 1, transmits : 1,
                // slots on to its first map : 22
  uint key;     // a hash of its name, for paint
};

MYR_FUNCTION uint mapRoles(Material material) { return bitField(material.traits, 0U, 5U); }
MYR_FUNCTION uint alphaMode(Material material) { return bitField(material.traits, 5U, 2U); }
MYR_FUNCTION bool isUnlit(Material material) { return bitField(material.traits, 7U, 1U) != 0U; }
MYR_FUNCTION bool hasLobes(Material material) { return bitField(material.traits, 8U, 1U) != 0U; }
MYR_FUNCTION bool transmits(Material material) { return bitField(material.traits, 9U, 1U) != 0U; }
// Whether it may be drawn as a layer over what is opaque.
MYR_FUNCTION bool isLayered(Material material) { return alphaMode(material) == kBlendAlpha || transmits(material); }
MYR_CONST uint kMapOffsetShift = 10U;
MYR_FUNCTION uint mapOffset(Material material) { return material.traits >> kMapOffsetShift; }

struct Lobes {
  vec3 dielectric;  // what its facets reflect head on where they are not metal; a map may bring it down to 1
  float specular;
  vec3 sheen_color;
  float sheen_roughness;
  float clearcoat;
  float clearcoat_roughness;
  float anisotropy;
  float anisotropy_rotation;
};

// The slot after a Lobes.
struct FilmAndVolume {
  float iridescence;
  float film_ior;
  vec2 film_thickness;  // nanometres, where its map is 0 and 1
  vec3 absorption;      // a metre of the volume leaves exp(-this)
  uint roles;           // a bit for each that the maps in the next slots have
  float transmission;
  float thickness;  // in the mesh's lengths
  float ior;
  float dispersion;
};

MYR_LAYOUT_END
#endif
