// Shades what has spilled past the cap on triangles: the pixels of the visibility buffer that have an id.
#version 460

#include "render/shaders/hit.glsl"
#include "render/shaders/shading.glsl"

layout(location = 0) out vec4 display_color;

void main() {
  const uvec2 position = pixelOfFragment(gl_FragCoord.xy);
  const uvec2 pixel = loadPixel(position);
  const float depth = toHostDepth(depthOf(pixel));
  if (pixel.x != 0U && abs(depth - 0.5) <= 0.5) {
    const Point point = findHit(pixel, rayThrough(position), kFullestShader != kPlainShader).point;
    display_color = vec4(light(point, finishAt(kFullestShader, point), gl_FragCoord.xy), 1.0);
    gl_FragDepth = depth;
  } else {
    discard;
  }
}
