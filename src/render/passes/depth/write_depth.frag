// Gives the host's depth buffer what the visibility buffer has that is nearer.
#version 460

#include "render/shaders/visibility.glsl"

void main() {
  const uvec2 pixel = loadPixel(pixelOfFragment(gl_FragCoord.xy));
  if (!isDrawn(pixel)) discard;
  gl_FragDepth = clamp(toHostDepth(depthOf(pixel)), 0.0, 1.0);
}
