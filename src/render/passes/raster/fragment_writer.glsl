// What the compute rasteriser needs to know of a triangle in order to write its pixels.
#ifndef MYRIAD_FRAGMENT_WRITER_GLSL
#define MYRIAD_FRAGMENT_WRITER_GLSL

#include "render/shaders/fragment.glsl"
#include "render/shaders/vertices.glsl"

struct FragmentWriter {
  uint id;
  uint material;  // slot; what follows is set only if there is one
  ivec2 anchor;   // a pixel
  mat3x4 planes;  // take a pixel less that, and 1, to its UVs, its alpha and 1, all times one factor
};

FragmentWriter solidWriter(uint id) { return FragmentWriter(id, kNoMaterial, ivec2(0), mat3x4(0.0)); }

bool cutsOut(FragmentWriter writer) { return kMayCutOut && writer.material != kNoMaterial; }

// Olano and Greer, "Triangle Scan Conversion using 2D Homogeneous Coordinates" (1997). `places` are those of the
// corners, in pixels from the anchor; they may be behind the eye.
// `values` are theirs too, as decodeCutout gives them.
FragmentWriter cutoutWriter(uint id, uint material, mat3 values, ivec2 anchor, mat3 places) {
  const mat3 edges = mat3(cross(places[1], places[2]), cross(places[2], places[0]), cross(places[0], places[1]));
  return FragmentWriter(id, material, anchor,
                        mat3x4(vec4(values[0], 1.0), vec4(values[1], 1.0), vec4(values[2], 1.0)) * transpose(edges));
}

uint opacityAt(FragmentWriter writer, uvec2 position) {
  const vec4 scaled = writer.planes * vec3(ivec2(position) - writer.anchor, 1.0);
  const vec3 value = scaled.xyz / scaled.w;
  const vec2 dx = (writer.planes[0].xy - value.xy * writer.planes[0].w) / scaled.w;
  const vec2 dy = (writer.planes[1].xy - value.xy * writer.planes[1].w) / scaled.w;
  return opacityAt(writer.material, Uvs(value.xyxy, dx.xyxy, dy.xyxy), value.z);
}

void drawPixel(FragmentWriter writer, uvec2 position, float depth) {
  uint opacity = isClippedAway(vec2(position) + 0.5, depth) ? kClear : kSolid;
  if (opacity == kSolid && cutsOut(writer)) opacity = isCovered(position, depth) ? kClear : opacityAt(writer, position);
  writeFragment(position, depth, writer.id, opacity);
}

#endif
