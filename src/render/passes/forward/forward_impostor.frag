#version 460

#include "render/shaders/impostor_point.glsl"
#include "render/shaders/shading.glsl"

layout(location = 0) flat in Billboard billboard;
layout(location = 0) out vec4 display_color;

void main() {
  const uvec2 pixel = uvec2(gl_FragCoord.xy);
  const Glimpse seen = glimpse(billboard, pixel);
  if (!seen.covered) discard;
  const float depth = deviceDepth(seen.depth);
  Finish finish;
  const Point point = impostorPoint(billboard.ids.x, seen, pointAlong(rayThrough(pixel), depth), finish);
  display_color = light(point, finish);
  gl_FragDepth = depth;
}
