// A thread for each pixel: averages the samples of the colour attachment over the sky, for the pass that composes.
// TEXTURE and SAMPLES say what the attachment is.
#extension GL_EXT_samplerless_texture_functions : require

#include "render/shaders/sun.glsl"
#include "render/shaders/visibility.glsl"

layout(local_size_x = kShadeTile, local_size_y = kShadeTile) in;

layout(set = 0, binding = 3) uniform TEXTURE color_attachment;

void main() {
  const uvec2 position = gl_GlobalInvocationID.xy;
  if (any(greaterThanEqual(position, view.size))) return;
  vec4 mean = vec4(0.0);
  for (int i = 0; i < SAMPLES; ++i) mean += texelFetch(color_attachment, ivec2(position), i) / float(SAMPLES);
  Colors colors = Colors(view.colors);
  const vec3 color = mean.rgb + skyAlong(rayThrough(position)) * (1.0 - mean.a);
  colors.at[pixelIndex(position)] = packUnorm4x8(vec4(myrLinearToSrgb(color), 1.0));
}
