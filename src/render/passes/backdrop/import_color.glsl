// A thread for each pixel: makes the finest level of the backdrop from a colour attachment.
#include "render/shaders/color_attachment.glsl"

#include "render/light/surroundings.glsl"
#include "render/shaders/backdrop.glsl"

layout(local_size_x = kShadeTile, local_size_y = kShadeTile) in;

void main() {
  selectView(gl_WorkGroupID.z);
  const uvec2 position = gl_GlobalInvocationID.xy;
  if (any(greaterThanEqual(position, draw.size))) return;
  const vec4 background = backgroundAlong(rayThrough(position));
  vec4 sum = vec4(0.0);
  for (uint i = 0U; i < draw.samples; ++i) sum += attachedLight(attachedColor(position, i), background);
  storeBackdrop(0U, position, sum / float(draw.samples));
}
