// Blending over what the forward pipeline has drawn.
#include "render/shaders/depth_attachment.glsl"

#include "render/passes/compose/blending.glsl"

float opaqueDepth(uvec2 position, uint which_sample) {
  return fromHostDepth(vec2(position) + 0.5 + sampleOffset(kSamples, which_sample),
                       attachedDepth(position, which_sample));
}
