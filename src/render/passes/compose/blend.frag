// Blends a pixel's layers over the host's attachment. It may run twice for a pixel, so it leaves them as they are.
#version 460

#include "render/passes/compose/blending.glsl"

layout(location = 0) out vec4 blended;

void main() {
  blended = blendLayers(pixelOfFragment(gl_FragCoord.xy), false);
  if (blended.a == 0.0) discard;
}
