// From the grid to the screen. Both rasterisers go through here, and it is `precise`,
// so a vertex that two clusters share lands on the same subpixel whichever of them draws each.
#ifndef MYRIAD_SCREEN_GLSL
#define MYRIAD_SCREEN_GLSL

#include "render/shaders/visibility.glsl"

const int kSubpixelBits = 8;
const int kSubpixels = 1 << kSubpixelBits;
// Pixels from the centre of the view. Within this, a float holds every subpixel exactly.
const float kGuardBand = 16384.0;

// Behind the far plane.
const vec4 kNowhere = vec4(0.0, 0.0, -1.0, 1.0);

vec4 toClip(vec3 relative) {
  const mat4 m = view.clip_from_relative;
  precise vec4 clip = fma(m[0], relative.xxxx, fma(m[1], relative.yyyy, fma(m[2], relative.zzzz, m[3])));
  return clip;
}

vec2 halfView() { return 0.5 * vec2(draw.size); }

bool needsClipping(vec4 clip) {
  return !(clip.z <= clip.w && all(lessThanEqual(abs(clip.xy) * halfView(), vec2(kGuardBand * clip.w))));
}

// Subpixels from the centre of the view.
vec2 snap(vec4 clip) {
  precise vec2 subpixels = roundEven(clip.xy * (1.0 / clip.w) * (halfView() * float(kSubpixels)));
  return subpixels;
}

#endif
