// What the compute rasteriser needs to know of a triangle in order to write its pixels.
#ifndef MYRIAD_PEN_GLSL
#define MYRIAD_PEN_GLSL

#include "render/passes/raster/fragment.glsl"
#include "render/shaders/vertices.glsl"

struct Pen {
  uint id;
  uint material;  // slot; what follows is set only if there is one
  ivec2 anchor;   // a pixel
  mat3x4 planes;  // take a pixel less that, and 1, to its UVs, its alpha and 1, all times one factor
};

Pen solidPen(uint id) { return Pen(id, kNoMaterial, ivec2(0), mat3x4(0.0)); }

// Olano and Greer, "Triangle Scan Conversion using 2D Homogeneous Coordinates" (1997). `places` are those of the
// corners, in pixels from the anchor; they may be behind the eye.
Pen cutoutPen(uint id, uint material, Attributes streams, uvec3 corners, ivec2 anchor, mat3 places) {
  const uint uv_set = alphaUvSet(material);
  mat3x4 values;
  for (uint i = 0U; i < 3U; ++i) values[i] = vec4(decodeCutout(streams, uv_set, corners[i]), 1.0);
  const mat3 edges = mat3(cross(places[1], places[2]), cross(places[2], places[0]), cross(places[0], places[1]));
  return Pen(id, material, anchor, values * transpose(edges));
}

uint opacityAt(Pen pen, uvec2 position) {
  const vec4 scaled = pen.planes * vec3(ivec2(position) - pen.anchor, 1.0);
  const vec3 value = scaled.xyz / scaled.w;
  const vec2 dx = (pen.planes[0].xy - value.xy * pen.planes[0].w) / scaled.w;
  const vec2 dy = (pen.planes[1].xy - value.xy * pen.planes[1].w) / scaled.w;
  return opacityAt(pen.material, Uvs(value.xyxy, dx.xyxy, dy.xyxy), value.z);
}

void drawPixel(Pen pen, uvec2 position, float depth) {
  uint opacity = kSolid;
  if (kMayCutOut && pen.material != kNoMaterial)
    opacity = isCovered(position, depth) ? kClear : opacityAt(pen, position);
  writeFragment(position, depth, pen.id, opacity);
}

#endif
