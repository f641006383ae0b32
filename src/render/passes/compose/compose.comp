// A thread for each pixel of a deferred picture: blends each sample's layers over it, and averages them.
#version 460

#include "render/passes/compose/blending.glsl"
#include "render/shaders/output.glsl"

layout(local_size_x = kShadeTile, local_size_y = kShadeTile) in;

float opaqueDepth(uvec2 position, uint which_sample) { return depthOf(loadPixel(position)); }

void main() {
  selectView(gl_WorkGroupID.z);
  const uvec2 first = gl_GlobalInvocationID.xy * draw.supersampling;
  if (any(greaterThanEqual(first, draw.size))) return;
  const uint samples = draw.supersampling * draw.supersampling;
  vec4 sum = vec4(0.0);
  for (uint i = 0U; i < samples; ++i) {
    const uvec2 position = first + uvec2(i % 2U, i / 2U);
    blendLayers(position);
    sum += throughLayers(0U, unpackLight(Lights(draw.colors).at[pixelIndex(position)]));
  }
  writeResolved(gl_GlobalInvocationID.xy, sum / float(samples));
}
