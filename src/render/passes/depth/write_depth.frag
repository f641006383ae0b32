// Gives the host's depth buffer what the visibility buffer has that is nearer.
#version 460

#include "render/shaders/hit.glsl"

void main() {
  const uvec2 position = pixelOfFragment(gl_FragCoord.xy);
  const uvec2 pixel = loadPixel(position);
  if (!isDrawn(pixel)) discard;
  gl_FragDepth = clamp(toHostDepth(trueDepthOf(pixel, position)), 0.0, 1.0);
}
