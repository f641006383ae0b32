// Blending over what the forward pipeline has drawn. TEXTURE says what its attachments are.
#extension GL_EXT_samplerless_texture_functions : require

#include "render/passes/compose/blending.glsl"

layout(set = 0, binding = 7) uniform TEXTURE depth_attachment;

float opaqueDepth(uvec2 position, uint which_sample) {
  return fromHostDepth(texelFetch(depth_attachment, ivec2(position), int(which_sample)).x);
}
