// Writes view depth in metres, and 0 where nothing was drawn.
#version 460

#include "render/shaders/hit.glsl"
#include "render/shaders/targets.glsl"

layout(local_size_x = kShadeTile, local_size_y = kShadeTile) in;

void main() {
  selectView(gl_WorkGroupID.z);
  const uvec2 position = gl_GlobalInvocationID.xy * draw.supersampling;
  if (any(greaterThanEqual(position, draw.size))) return;
  const uvec2 pixel = loadPixel(position);
  imageStore(depth_target, targetTexel(gl_GlobalInvocationID.xy),
             vec4(isDrawn(pixel) ? viewDepth(trueDepthOf(pixel, position)) : 0.0));
}
