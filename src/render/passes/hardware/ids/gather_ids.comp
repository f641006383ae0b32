// A thread for each pixel: copies the mobile tier's two attachments to the visibility buffer.
#version 460

#extension GL_EXT_samplerless_texture_functions : require

#include "render/shaders/visibility.glsl"

layout(local_size_x = kShadeTile, local_size_y = kShadeTile) in;

layout(set = 0, binding = 3) uniform utexture2DArray ids;
layout(set = 0, binding = 4) uniform texture2DArray depths;

void main() {
  selectView(gl_WorkGroupID.z);
  const uvec2 position = gl_GlobalInvocationID.xy;
  if (any(greaterThanEqual(position, draw.size))) return;
  const float depth = texelFetch(depths, ivec3(position, view_index), 0).x;
  if (viewHas(kViewHostDepth) && depth <= depthOf(loadPixel(position))) return;
  storePixel(position, uvec2(texelFetch(ids, ivec3(position, view_index), 0).x, floatBitsToUint(depth)));
}
