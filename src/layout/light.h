// Environments, punctual lights and the shadow maps of those, as they lie on the GPU.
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
  uint first_map;  // of its shadow
  uint map_count;  // 0 if it casts none, 1 along its direction, or kCubeMaps
  float radius;
  uint world;
};

// All the shadow maps of lights are squares of one size. Like a view's, their depth is the near plane over the distance
// along their axis.
MYR_CONST uint kCubeMaps = 6U;
// A spot that is wider than this, from its axis, has a cube of maps.
MYR_CONST float kWidestMapCosine = 0.5F;
// Texels that a map reaches past what it is for, so that a filter finds its neighbours.
MYR_CONST float kMapBorder = 2.0F;

MYR_FUNCTION float mapNearPlane(PunctualLight light) { return max(light.radius, 1.0e-4F); }

// A cube's faces look along +X, -X, +Y and so on.
MYR_FUNCTION vec3 mapForward(PunctualLight light, uint face) {
  const vec3 axis = vec3(face / 2U == 0U, face / 2U == 1U, face / 2U == 2U);
  return light.map_count == kCubeMaps ? axis * (face % 2U == 0U ? 1.0F : -1.0F) : light.direction;
}

// A map's columns run this way, and its rows along cross(forward, right).
MYR_FUNCTION vec3 mapRight(vec3 forward) {
  // A number that no direction is likely to have, since the CPU and the GPU must agree.
  const bool is_steep = forward.y > 0.8765F || forward.y < -0.8765F;
  return normalize(cross(forward, is_steep ? vec3(0.0F, 0.0F, 1.0F) : vec3(0.0F, 1.0F, 0.0F)));
}

// The side of a texel, a metre along the axis of a map with `size` of them each way.
MYR_FUNCTION float mapTexel(PunctualLight light, float size) {
  const float cosine = light.map_count == kCubeMaps ? 0.70710678F : min(-light.cone_offset / light.cone_scale, 0.9999F);
  return 2.0F * sqrt(1.0F - (cosine * cosine)) / (cosine * (size - (2.0F * kMapBorder)));
}

// Why a map may have to be drawn again, though its casters are the same.
MYR_CONST uint kUnfinishedMap = 1U;  // something stood in for more detail, or was left out
MYR_CONST uint kMaskedMap = 2U;      // it has cutouts, so it depends on which tiles are resident

struct MapState {
  uint casters;  // a sum of the hashes of all that it shows, and of its own place
  uint found;    // the same for the casters that are in its reach now, while they are surveyed
  uint traits;
  uint is_stale;  // it is being drawn again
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
