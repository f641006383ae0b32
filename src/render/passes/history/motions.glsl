// How each of the target's pixels has moved since the view's last draw.
#ifndef MYRIAD_MOTIONS_GLSL
#define MYRIAD_MOTIONS_GLSL

#include "render/shaders/output.glsl"

layout(local_size_x = kShadeTile, local_size_y = kShadeTile) in;

// Nearness is in octaves of depth, so that a half holds it to a like share everywhere.
struct Motion {
  vec2 pixels;
  float nearness;
  float gained;  // since the last draw
};

const float kNearnessOfSky = -1000.0;

uvec2 clampToSize(ivec2 position, uvec2 size) { return uvec2(clamp(position, ivec2(0), ivec2(size) - 1)); }

Motion loadMotion(uint plane, uvec2 position) {
  const vec4 halves = unpackLight(Lights(draw.motion).at[resolvedIndex(2U * view_index + plane, position)]);
  return Motion(halves.xy, halves.z, halves.w);
}

void storeMotion(uvec2 position, Motion motion) {
  Lights motions = Lights(draw.motion);
  motions.at[resolvedIndex(2U * view_index + view.motion_plane, position)] =
      packLight(vec4(max(motion.pixels, -kLargestHalf), motion.nearness, motion.gained));
}

#endif
