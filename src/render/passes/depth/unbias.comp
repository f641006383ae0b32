// A thread for each pixel: takes the bias of close layers out of the visibility buffer, once nothing needs their order.
#version 460

#include "render/shaders/hit.glsl"

layout(local_size_x = kShadeTile, local_size_y = kShadeTile) in;

void main() {
  selectView(gl_WorkGroupID.z);
  const uvec2 position = gl_GlobalInvocationID.xy;
  if (any(greaterThanEqual(position, draw.size))) return;
  const uvec2 pixel = loadPixel(position);
  if (!isDrawn(pixel)) return;
  const float depth = trueDepthOf(pixel, position);
  if (depth != depthOf(pixel)) storePixel(position, uvec2(pixel.x, floatBitsToUint(depth)));
}
