// A thread for each pixel of a deferred picture: blends each sample's layers over it, and averages them.
#version 460

#include "render/passes/compose/blending.glsl"
#include "render/shaders/output.glsl"

layout(local_size_x = kShadeTile, local_size_y = kShadeTile) in;

float opaqueDepth(uvec2 position, uint which_sample) { return depthOf(loadPixel(position)); }

void main() {
  const uvec2 first = gl_GlobalInvocationID.xy * view.supersampling;
  if (any(greaterThanEqual(first, view.size))) return;
  const uint samples = view.supersampling * view.supersampling;
  vec3 sum = vec3(0.0);
  for (uint i = 0U; i < samples; ++i) {
    const uvec2 position = first + uvec2(i % 2U, i / 2U);
    const vec3 color = myrSrgbToLinear(unpackUnorm4x8(Colors(view.colors).at[pixelIndex(position)]).rgb);
    blendLayers(position);
    sum += color * (1.0 - blended[0].a) + blended[0].rgb;
  }
  imageStore(color_target, ivec2(gl_GlobalInvocationID.xy), vec4(myrLinearToSrgb(sum / float(samples)), 1.0));
}
