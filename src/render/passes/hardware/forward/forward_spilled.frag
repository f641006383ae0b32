// Shades what has spilled past the cap on triangles: the pixels of the visibility buffer that have an id.
#version 460

#include "render/passes/hardware/forward/color.glsl"
#include "render/shaders/hit.glsl"
#include "render/shaders/shading.glsl"

layout(location = 0) flat in uint own_view;

void main() {
  selectView(own_view);
  const uvec2 position = pixelOfFragment(gl_FragCoord.xy);
  const uvec2 pixel = loadPixel(position);
  const float depth = toHostDepth(vec2(position) + 0.5, depthOf(pixel));
  if (pixel.x != 0U && abs(depth - 0.5) <= 0.5) {
    const Point point = findHit(pixel, rayThrough(position), kFullestShader != kPlainShader).point;
    attachLight(lightOpaque(point, finishAt(kFullestShader, point), placeOfFragment(gl_FragCoord.xy)));
    gl_FragDepth = depth;
  } else {
    discard;
  }
}
