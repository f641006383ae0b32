// Paint's patterns. They fill space, so they need no UVs and have no seams. Each fades to its mean where a pixel is
// too wide to show it, so none sparkles at a distance.
#ifndef MYRIAD_PATTERNS_GLSL
#define MYRIAD_PATTERNS_GLSL

#include "layout/paint.h"
#include "render/shaders/random.glsl"
#include "render/textures/textures.glsl"

// Keeps the edges of cells off the round coordinates where flat faces tend to lie.
const vec3 kOffGrid = vec3(0.371, 0.613, 0.197);

const uvec3 kStrides = uvec3(0x9E3779B1U, 0x85EBCA77U, 0xC2B2AE3DU);

// Numbers the unit cube that a point is in.
uint cellOf(vec3 position) {
  const uvec3 terms = uvec3(ivec3(floor(position))) * kStrides;
  return terms.x + terms.y + terms.z;
}

// Four independent channels, from 0 to 1.
vec4 valueNoise(vec3 position, uint seed) {
  const uint cell = cellOf(position) + seed * 0x27D4EB2FU;
  const vec3 ease = smoothstep(0.0, 1.0, fract(position));
  vec4 sum = vec4(0.0);
  for (uint i = 0U; i < 4U; ++i) {
    const uint row = cell + (i % 2U) * kStrides.y + (i / 2U) * kStrides.z;
    const vec2 weights = mix(1.0 - ease.yz, ease.yz, bvec2(i % 2U, i / 2U));
    sum += mix(randomAt(row), randomAt(row + kStrides.x), ease.x) * (weights.x * weights.y);
  }
  return sum;
}

// Four sets of blotches, each covering about its share of space. `pixel` is the width of one, in blotches.
vec4 blotches(vec3 position, float pixel, uint seed, vec4 shares) {
  const mat3 kTurn = mat3(0.0, 0.8, 0.6, -0.8, 0.36, -0.48, -0.6, -0.48, 0.64);
  const float kDeviation = 0.138;  // of the sum below, which is nearly normal
  const vec4 noise =
      mix(valueNoise(kTurn * position, seed), valueNoise(position * kTurn * 2.9 + kOffGrid, ~seed), 0.33);
  const vec4 odds = clamp(shares, 1.0e-4, 1.0 - 1.0e-4) / clamp(1.0 - shares, 1.0e-4, 1.0);
  const vec4 threshold = 0.5 + log(odds) * (kDeviation / 1.7);
  const vec4 sharp = clamp(0.5 + (threshold - noise) / max(0.5 * pixel, 1.0e-4), 0.0, 1.0);
  return mix(sharp, shares, smoothstep(0.2, 1.0, pixel));
}

// The share of an interval of this width that lies in the first `duty` of each unit.
float pulse(float position, float width, float duty) {
  const vec2 ends = fract(position) + vec2(-0.5, 0.5) * max(width, 1.0e-3);
  const vec2 sums = floor(ends) * duty + min(fract(ends), duty);
  return (sums.y - sums.x) / (ends.y - ends.x);
}

vec3 patternColor(Zone zone, uint index) {
  const uvec2 halves =
      index == 2U ? zone.pattern_colors[2] : (index == 0U ? zone.pattern_colors[0] : zone.pattern_colors[1]);
  return vec3(unpackHalf2x16(halves.x), unpackHalf2x16(halves.y).x);
}

float pixelWidth(mat3 place) { return max(length(place[1]), length(place[2])); }

vec3 camouflage(Zone zone, mat3 place) {
  const float kBlocks = 7.0;  // across a blotch
  const float pixel = pixelWidth(place);
  const float blocky = zone.pattern == kDigitalPattern ? 1.0 - smoothstep(0.3, 1.0, pixel * kBlocks) : 0.0;
  const vec3 position = mix(place[0], floor(place[0] * kBlocks + kOffGrid) / kBlocks, blocky);
  // Each colour covers a share of those before it, so that all end up alike.
  const vec4 cover = blotches(position, pixel, zone.seed, 1.0 / vec4(2.0, 3.0, 4.0, 5.0));
  vec3 color = zone.color;
  for (uint i = 0U; i < kPatternColors; ++i) {
    if (i < zone.pattern_source) color = mix(color, patternColor(zone, i), cover[i]);
  }
  return color;
}

vec3 stripes(Zone zone, mat3 place) {
  const float duty = 1.0 / float(zone.pattern_source + 1U);
  const vec3 along = zone.direction * place * duty;
  vec3 color = zone.color;
  for (uint i = 0U; i < kPatternColors && i < zone.pattern_source; ++i) {
    const float cover = pulse(along.x - float(i + 1U) * duty, length(along.yz), duty);
    color += (patternColor(zone, i) - zone.color) * cover;
  }
  return color;
}

// How much a surface shows of what is projected along each axis.
vec3 axisWeights(vec3 normal) {
  const vec3 weights = max(abs(normal) - 0.55, 0.0);
  return weights * weights / max(dot(weights, weights), 1.0e-9);
}

vec3 checks(Zone zone, mat3 place, vec3 normal) {
  vec3 waves;
  for (uint i = 0U; i < 3U; ++i) {
    waves[i] = 2.0 * pulse(0.5 * place[0][i], 0.5 * length(vec2(place[1][i], place[2][i])), 0.5) - 1.0;
  }
  return mix(zone.color, patternColor(zone, 0U), 0.5 - 0.5 * dot(waves.yzx * waves.zxy, axisWeights(normal)));
}

vec3 tiles(Zone zone, mat3 place, vec3 normal) {
  const vec3 weights = axisWeights(normal);
  vec4 sum = vec4(0.0);
  for (uint axis = 0U; axis < 3U; ++axis) {
    if (weights[axis] == 0.0) continue;
    // Upright, and not mirrored, on the sides that face along +X and +Z.
    const mat3x2 flat_place = (axis == 0U   ? mat3x2(0.0, 0.0, 0.0, -1.0, -1.0, 0.0)
                               : axis == 1U ? mat3x2(1.0, 0.0, 0.0, 0.0, 0.0, 1.0)
                                            : mat3x2(1.0, 0.0, 0.0, -1.0, 0.0, 0.0)) *
                              place;
    sum += weights[axis] * sampleRepeating(zone.pattern_source, Spot(flat_place[0], flat_place[1], flat_place[2]));
  }
  return zone.color * (1.0 - sum.a) + sum.rgb;
}

// `place` is in paint space: a point, then its change to the next pixel right and down.
vec3 zoneColor(Zone zone, mat3 place, vec3 normal) {
  place *= zone.pattern_frequency;
  switch (zone.pattern) {
    case kCamouflagePattern:
    case kDigitalPattern:
      return camouflage(zone, place);
    case kStripesPattern:
      return stripes(zone, place);
    case kChecksPattern:
      return checks(zone, place, normal);
    case kTexturePattern:
      return tiles(zone, place, normal);
  }
  return zone.color;
}

#endif
