// A thread for each texel of level `pass.step` of the backdrop: the level before, under a tent.
#version 460

#include "render/shaders/backdrop.glsl"

layout(local_size_x = kShadeTile, local_size_y = kShadeTile) in;

void main() {
  selectView(gl_WorkGroupID.z);
  const uvec2 texel = gl_GlobalInvocationID.xy;
  if (any(greaterThanEqual(texel, backdropSize(draw.size, pass.step)))) return;
  const mat4x2 kTent = mat4x2(vec2(0.125), vec2(0.375), vec2(0.375), vec2(0.125));
  storeBackdrop(pass.step, texel, sumBackdrop(pass.step - 1U, 2 * ivec2(texel) - 1, kTent, 4));
}
