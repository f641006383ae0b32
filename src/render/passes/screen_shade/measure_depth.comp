// A thread for each pixel: its depth in metres, without the bias of close layers, which would shade their neighbours.
#version 460

#include "render/passes/screen_shade/depths.glsl"
#include "render/shaders/hit.glsl"

void main() {
  selectView(gl_WorkGroupID.z);
  const uvec2 position = gl_GlobalInvocationID.xy;
  if (any(greaterThanEqual(position, draw.size))) return;
  const uvec2 pixel = loadPixel(position);
  float depth = depthOf(pixel);
  if (isDrawn(pixel)) depth = trueDepthOf(pixel, position);
  storeScreenWord(kDepthPlane, position, floatBitsToUint(depth > 0.0 ? min(viewDepth(depth), kFarAway) : kFarAway));
}
