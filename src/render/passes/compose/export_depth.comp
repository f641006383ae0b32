// Writes view depth in metres, and 0 where nothing was drawn.
#version 460

#include "render/shaders/hit.glsl"

layout(local_size_x = kShadeTile, local_size_y = kShadeTile) in;

layout(set = 0, binding = 2) uniform restrict writeonly image2D depth_target;

void main() {
  const uvec2 position = gl_GlobalInvocationID.xy * view.supersampling;
  if (any(greaterThanEqual(position, view.size))) return;
  const uvec2 pixel = loadPixel(position);
  imageStore(depth_target, ivec2(gl_GlobalInvocationID.xy),
             vec4(isDrawn(pixel) ? viewDepth(trueDepthOf(pixel, position)) : 0.0));
}
