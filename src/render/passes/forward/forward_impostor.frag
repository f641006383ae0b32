#version 460

#include "render/shaders/impostor_point.glsl"
#include "render/shaders/shading.glsl"

layout(location = 0) flat in Billboard billboard;
layout(location = 0) out vec4 display_color;

void main() {
  const uvec2 pixel = uvec2(gl_FragCoord.xy);
  const Glimpse seen = glimpse(billboard, pixel);
  const float depth = deviceDepth(seen.depth);
  if (!seen.covered || abs(toHostDepth(depth) - 0.5) > 0.5) discard;
  Finish finish;
  const Point point = impostorPoint(billboard.ids.x, seen, pointAlong(rayThrough(pixel), depth), finish);
  display_color = vec4(light(point, finish, gl_FragCoord.xy), 1.0);
  gl_FragDepth = toHostDepth(depth);
}
