// A thread for each pixel: puts the furthest sample of a depth attachment into the visibility buffer.
#include "render/shaders/depth_attachment.glsl"
#include "render/shaders/samples.glsl"
#include "render/shaders/visibility.glsl"

layout(local_size_x = kShadeTile, local_size_y = kShadeTile) in;

void main() {
  selectView(gl_WorkGroupID.z);
  const uvec2 position = gl_GlobalInvocationID.xy;
  if (any(greaterThanEqual(position, draw.size))) return;
  // Before a deferred view is drawn, all of it is the host's, and a far plane hides things as a surface does.
  const bool is_hosts = !viewHas(kViewForward);
  const float empty = view.host_depth.z > 0.0 ? 0.0 : 1.0;
  float furthest = 1.0;
  for (uint i = 0U; i < draw.samples; ++i) {
    const float depth = attachedDepth(position, i);
    const vec2 place = vec2(position) + 0.5 + sampleOffset(draw.samples, i);
    furthest = min(furthest, depth != empty || is_hosts ? fromHostDepth(place, depth) : 0.0);
  }
  storePixel(position, furthest > 0.0 ? uvec2(is_hosts ? kHostId : 0U, floatBitsToUint(furthest)) : uvec2(0U));
}
