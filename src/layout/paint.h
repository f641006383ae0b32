// Paint, as it lies among the records. Each struct below fills one.
#ifndef MYRIAD_LAYOUT_PAINT_H
#define MYRIAD_LAYOUT_PAINT_H

#include "layout/records.h"

MYR_LAYOUT_BEGIN

MYR_CONST uint kAnyMaterial = 0U;

// NOLINTBEGIN(modernize-avoid-c-arrays): GLSL has no other kind

// What one instance wears.
struct PaintJob {
  vec4 row_x;  // paint space from the mesh's grid
  vec4 row_y;
  vec4 row_z;
  uvec3 padding;
  uint livery;  // record
  uvec4 unused[2];
};

// It stays in its place when it is changed, so no paint job has to be.
struct Livery {
  uint first_zone;  // record; the decals follow the zones
  uint zone_count;
  uint decal_count;
  uint mask;  // a texture word
  uvec3 padding;
  uint mask_uv_set;
  uvec4 unused[4];
};

MYR_CONST uint kNoPattern = 0U;
MYR_CONST uint kCamouflagePattern = 1U;
MYR_CONST uint kDigitalPattern = 2U;
MYR_CONST uint kStripesPattern = 3U;
MYR_CONST uint kChecksPattern = 4U;
MYR_CONST uint kTexturePattern = 5U;
MYR_CONST uint kPatternColors = 3U;

MYR_CONST uint kNoFinish = 0U;
MYR_CONST uint kGlossFinish = 1U;
MYR_CONST uint kMattFinish = 2U;
MYR_CONST uint kFlakeFinish = 3U;
MYR_CONST uint kPearlFinish = 4U;
MYR_CONST uint kBrushedFinish = 5U;
MYR_CONST uint kGlowFinish = 6U;

struct PaintFinish {
  uint kind;
  float amount;  // how brightly it glows, or how many flakes lie along a length of paint space
};

struct Zone {
  uint material;      // its key, or kAnyMaterial
  uint mask_channel;  // from 1; 0 for none
  uint pattern;
  uint pattern_source;  // how many colours it has, or its texture word
  vec3 color;
  float metallic;
  vec3 direction;  // across stripes
  float roughness;
  uvec2 pattern_colors[kPatternColors];  // four halves each
  PaintFinish finish;
  float pattern_frequency;
  float wear;
  float wear_frequency;
  uint seed;
};

struct Decal {
  vec3 center;
  float reach;  // the square of the radius of a sphere around its box; negative if it is mirrored
  vec3 across;  // these three take the box to a cube from -0.5 to 0.5
  float metallic;
  vec3 down;
  float roughness;
  vec3 outward;
  uint texture_word;
  vec4 color;
  PaintFinish finish;
  uvec2 unused;
};

// NOLINTEND(modernize-avoid-c-arrays)

MYR_LAYOUT_END
#endif
