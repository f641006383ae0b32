// Sampling with given derivatives. One sampler that repeats serves every texture; other ways to wrap are done here.
#ifndef MYRIAD_TEXTURES_GLSL
#define MYRIAD_TEXTURES_GLSL

#include "render/scene/scene.glsl"

layout(set = 0, binding = 5) uniform texture2DArray texture_arrays[kTextureArrays];
layout(set = 0, binding = 6) uniform sampler texture_sampler;

// A place on an image, and its change to the next pixel right and down.
struct Spot {
  vec2 uv;
  vec2 dx;
  vec2 dy;
};

// The same for two sets of UVs: the first, and whichever other is wanted.
struct Uvs {
  vec4 at;
  vec4 dx;
  vec4 dy;
};

Spot pickSet(Uvs uvs, uint uv_set) {
  return uv_set == 0U ? Spot(uvs.at.xy, uvs.dx.xy, uvs.dy.xy) : Spot(uvs.at.zw, uvs.dx.zw, uvs.dy.zw);
}

vec2 sizeOf(uint word) { return vec2(textureWidth(word), textureHeight(word)); }

// Constant indices need no descriptor indexing.
#define ARRAY_CASE(i, read, a, b, c) \
  case i:                            \
    return read(sampler2DArray(texture_arrays[i], texture_sampler), a, b, c);
#define FOUR_CASES(i, read, a, b, c) \
  ARRAY_CASE(i, read, a, b, c)       \
  ARRAY_CASE(i + 1U, read, a, b, c) ARRAY_CASE(i + 2U, read, a, b, c) ARRAY_CASE(i + 3U, read, a, b, c)
#define ALL_CASES(read, a, b, c) \
  FOUR_CASES(0U, read, a, b, c)  \
  FOUR_CASES(4U, read, a, b, c) FOUR_CASES(8U, read, a, b, c) FOUR_CASES(12U, read, a, b, c)

// Of the finest level.
vec4 fetchTexel(uint word, uvec2 texel) {
  const ivec3 place = ivec3(texel, textureLayer(word));
  switch (textureArray(word)) { ALL_CASES(texelFetchOffset, place, 0, ivec2(0)) }
  return vec4(0.0);
}

vec4 sampleRepeating(uint word, Spot spot) {
  const vec2 share = sizeOf(word) / float(arraySide(textureArray(word)));
  const vec3 place = vec3(spot.uv * share, textureLayer(word));
  const vec2 dx = spot.dx * share;
  const vec2 dy = spot.dy * share;
  switch (textureArray(word)) { ALL_CASES(textureGrad, place, dx, dy) }
  return vec4(0.0);
}

// Keeps the filter far enough from the image's edges that it does not reach round to the other side.
vec2 clampInside(uint word, Spot spot) {
  const vec2 inset = clamp(max(abs(spot.dx), abs(spot.dy)), 0.5 / sizeOf(word), vec2(0.5));
  return clamp(spot.uv, inset, 1.0 - inset);
}

vec4 sampleMap(Map map, Uvs uvs) {
  const Spot given = pickSet(uvs, map.uv_set);
  const mat2 linear = mat2(map.linear);
  Spot spot = Spot(linear * given.uv + map.offset, linear * given.dx, linear * given.dy);
  if (map.wrap != uvec2(kRepeatWrap)) {
    spot.uv = mix(spot.uv, 1.0 - abs(mod(spot.uv, 2.0) - 1.0), equal(map.wrap, uvec2(kMirrorWrap)));
    spot.uv = mix(clampInside(map.texture_word, spot), spot.uv, equal(map.wrap, uvec2(kRepeatWrap)));
  }
  if (map.nearest != 0U) {
    const vec2 size = sizeOf(map.texture_word);
    if (max(length(spot.dx * size), length(spot.dy * size)) <= 1.0) spot.uv = (floor(spot.uv * size) + 0.5) / size;
  }
  return sampleRepeating(map.texture_word, spot);
}

#endif
