#version 460

#include "render/passes/hardware/forward/color.glsl"
#include "render/plants/impostor_point.glsl"
#include "render/shaders/shading.glsl"
#include "render/shaders/visibility.glsl"

layout(location = 0) flat in Billboard billboard;

void main() {
  selectView(billboard.ids.w);
  const uvec2 pixel = pixelOfFragment(gl_FragCoord.xy);
  const Glimpse seen = glimpse(billboard, pixel);
  const float depth = deviceDepth(seen.depth);
  const float attached = toHostDepth(vec2(pixel) + 0.5, depth);
  if (!seen.covered || abs(attached - 0.5) > 0.5) discard;
  Finish finish;
  const Point point = impostorPoint(billboard.ids.x, seen, pointAlong(rayThrough(pixel), depth), finish);
  paintImpostor(finish, point);
  attachLight(lightOpaque(point, finish, placeOfFragment(gl_FragCoord.xy)));
  gl_FragDepth = attached;
}
