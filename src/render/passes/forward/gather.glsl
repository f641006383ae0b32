// A thread for each pixel: brings the attachments to where the other passes look. It puts the furthest sample's depth
// into the visibility buffer and, if `pass.step` is set, averages the samples' colours over the sky.
// TEXTURE and SAMPLES say what the attachments are.
#extension GL_EXT_samplerless_texture_functions : require

#include "render/shaders/sun.glsl"
#include "render/shaders/visibility.glsl"

layout(local_size_x = kShadeTile, local_size_y = kShadeTile) in;

layout(set = 0, binding = 3) uniform TEXTURE color_attachment;
layout(set = 0, binding = 4) uniform TEXTURE depth_attachment;

layout(buffer_reference, std430) writeonly buffer Depths { uvec2 at[]; };

void gatherDepth(uvec2 position) {
  float furthest = 1.0;
  for (int i = 0; i < SAMPLES; ++i) furthest = min(furthest, texelFetch(depth_attachment, ivec2(position), i).x);
  Depths pixels = Depths(view.pixels);
  pixels.at[pixelIndex(position)] = uvec2(0U, floatBitsToUint(furthest));
}

void gatherColor(uvec2 position) {
  vec4 mean = vec4(0.0);
  for (int i = 0; i < SAMPLES; ++i) mean += texelFetch(color_attachment, ivec2(position), i) / float(SAMPLES);
  Colors colors = Colors(view.colors);
  const vec3 color = mean.rgb + skyAlong(rayThrough(position)) * (1.0 - mean.a);
  colors.at[pixelIndex(position)] = packUnorm4x8(vec4(myrLinearToSrgb(color), 1.0));
}

void main() {
  const uvec2 position = gl_GlobalInvocationID.xy;
  if (any(greaterThanEqual(position, view.size))) return;
  gatherDepth(position);
  if (pass.step != 0U) gatherColor(position);
}
