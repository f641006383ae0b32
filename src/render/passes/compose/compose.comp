// A thread for each pixel of the target: blends each sample's layers over it, from the furthest, and averages them.
// It leaves the layers empty for the next frame.
#version 460

#include "render/passes/compose/blending.glsl"
#include "render/shaders/output.glsl"

layout(local_size_x = kShadeTile, local_size_y = kShadeTile) in;

void main() {
  const uvec2 first = gl_GlobalInvocationID.xy * view.supersampling;
  if (any(greaterThanEqual(first, view.size))) return;
  const uint samples = view.supersampling * view.supersampling;
  vec3 sum = vec3(0.0);
  for (uint i = 0U; i < samples; ++i) {
    const uvec2 position = first + uvec2(i % 2U, i / 2U);
    const vec3 color = myrSrgbToLinear(unpackUnorm4x8(Colors(view.colors).at[pixelIndex(position)]).rgb);
    const vec4 over = (kFeatures & kBlendFeature) != 0U ? blendLayers(position, true) : vec4(0.0);
    sum += color * (1.0 - over.a) + over.rgb;
  }
  imageStore(color_target, ivec2(gl_GlobalInvocationID.xy), vec4(myrLinearToSrgb(sum / float(samples)), 1.0));
}
