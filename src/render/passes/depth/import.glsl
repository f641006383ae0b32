// A thread for each pixel: puts the furthest sample of a depth attachment into the visibility buffer.
// TEXTURE and SAMPLES say what the attachment is.
#extension GL_EXT_samplerless_texture_functions : require

#include "render/shaders/visibility.glsl"

layout(local_size_x = kShadeTile, local_size_y = kShadeTile) in;

layout(set = 0, binding = 7) uniform TEXTURE attachment;

void main() {
  const uvec2 position = gl_GlobalInvocationID.xy;
  if (any(greaterThanEqual(position, view.size))) return;
  // Before a deferred view is drawn, all of it is the host's, and a far plane hides things as a surface does.
  const bool is_hosts = !inUse(kForwardFeature);
  const float empty = view.host_depth.x > 0.0 ? 0.0 : 1.0;
  float furthest = 1.0;
  for (int i = 0; i < SAMPLES; ++i) {
    const float depth = texelFetch(attachment, ivec2(position), i).x;
    furthest = min(furthest, depth != empty || is_hosts ? fromHostDepth(depth) : 0.0);
  }
  storePixel(position, furthest > 0.0 ? uvec2(is_hosts ? kHostId : 0U, floatBitsToUint(furthest)) : uvec2(0U));
}
