// Environments and punctual lights, as they lie on the GPU.
#ifndef MYRIAD_LAYOUT_LIGHT_H
#define MYRIAD_LAYOUT_LIGHT_H

#include "layout/portable.h"

MYR_LAYOUT_BEGIN

// An environment is a chain of equirectangular images, with four halves a texel. Level `i` is what a surface with a
// roughness of `i / kBlurLevels` mirrors, so the last is also the light on a matt one. Level 0 has a size of its own,
// and so comes after the others.
MYR_CONST uint kBlurLevels = 8U;
MYR_CONST uint kLastHalvedLevel = 5U;

MYR_FUNCTION uint blurredHeight(uint level) { return 512U >> min(level, kLastHalvedLevel); }
// For levels from 1; kBlurLevels + 1 gives that of level 0.
MYR_FUNCTION uint firstBlurredTexel(uint level) {
  const uint texels = 2U * blurredHeight(level) * blurredHeight(level);
  return (((1U << 19U) - (4U * texels)) / 3U) + ((level - min(level, kLastHalvedLevel)) * texels);
}

// The blurred levels are sums over a quadtree of these. Depth `d` has `2 << d` by `1 << d` of them, in rows.
struct SkyPatch {
  vec3 direction;  // to the middle of its light
  float solid_angle;
  vec3 light;  // the mean
  uint unused;
};

MYR_CONST uint kSkyPatchDepth = 8U;
MYR_FUNCTION uint firstSkyPatch(uint depth) { return ((2U << (2U * depth)) - 2U) / 3U; }

MYR_CONST uint kBlurTile = 8U;  // texels along the side of a workgroup

struct BlurArguments {
  Address patches;
  Address texels;
  uvec2 unused;
  uint level;
};

struct PunctualLight {
  vec3 position;    // split like an instance's translation
  float per_range;  // 0 if it has none
  vec3 position_rest;
  float cone_scale;  // takes the cosine from its axis to its strength, with the offset
  vec3 color;        // what a white surface that faces it sends back, from a metre away
  float cone_offset;
  vec3 direction;  // that it shines in
  uint is_directional;
};

MYR_CONST uint kNoLight = 0xFFFFFFFFU;

// Of a BVH over what the lights reach, in the world. A node's first child comes right after it.
struct LightNode {
  vec3 least;
  uint next;  // the first node that is not below it
  vec3 most;
  uint light;
};

MYR_LAYOUT_END
#endif
