// A thread for each pixel of a forward picture: puts each sample over the sky and under its layers, and averages them.
#include "render/passes/compose/attached_depth.glsl"
#include "render/shaders/color_attachment.glsl"

layout(local_size_x = kShadeTile, local_size_y = kShadeTile) in;

void main() {
  selectView(gl_WorkGroupID.z);
  const uvec2 position = gl_GlobalInvocationID.xy;
  if (any(greaterThanEqual(position, draw.size))) return;
  blendLayers(position);
  const vec4 background = backgroundAlong(rayThrough(position));
  float clear = 0.0;
  vec4 sum = vec4(0.0);
  for (uint i = 0U; i < kSamples; ++i) {
    const vec4 drawn = attachedColor(position, i);
    sum += throughLayers(i, attachedLight(drawn, background));
    if (drawn.a == 0.0) clear += (1.0 - backgroundAlpha()) * (1.0 - blended[i].cover.a);
  }
  writeResolved(position, sum / float(kSamples), 1.0 - clear / float(kSamples));
}
