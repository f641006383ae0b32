// A thread for each pixel of a forward picture: puts each sample over the sky and under its layers, and averages them.
#include "render/passes/compose/attached_depth.glsl"
#include "render/shaders/output.glsl"

layout(local_size_x = kShadeTile, local_size_y = kShadeTile) in;

layout(set = 0, binding = 3) uniform TEXTURE color_attachment;

void main() {
  const uvec2 position = gl_GlobalInvocationID.xy;
  if (any(greaterThanEqual(position, view.size))) return;
  blendLayers(position);
  const vec3 sky = skyAlong(rayThrough(position));
  vec3 sum = vec3(0.0);
  for (uint i = 0U; i < kSamples; ++i) {
    const vec4 drawn = texelFetch(color_attachment, ivec2(position), int(i));
    sum += (drawn.rgb + sky * (1.0 - drawn.a)) * (1.0 - blended[i].a) + blended[i].rgb;
  }
  imageStore(color_target, ivec2(position), vec4(myrLinearToSrgb(sum / float(kSamples)), 1.0));
}
