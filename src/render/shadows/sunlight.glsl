// The view's lighting and shadows, in the terms of the public includes.
#ifndef MYRIAD_SUNLIGHT_GLSL
#define MYRIAD_SUNLIGHT_GLSL

#include "myriad/shaders/lighting.glsl"
#include "myriad/shaders/shadows.glsl"
#include "render/shaders/pixel_rays.glsl"

MyrLighting viewLighting() {
  return MyrLighting(draw.look.lighting.sun_direction, draw.look.lighting.sun_color.rgb,
                     draw.look.lighting.zenith_color.rgb, draw.look.lighting.horizon_color.rgb,
                     draw.look.lighting.ground_color.rgb);
}

// Which of the casters' views is this cascade of the current view.
uint casterView(uint cascade) { return view_index * kCascadeCount + keptBelow(cascade, kCascadeCount); }

mat4 myrCascadeClipFromRelative(uint cascade) {
  return Views(draw.shadows.views).at[casterView(cascade)].clip_from_relative;
}

float myrCascadeDepth(uint cascade, ivec2 texel) {
  const uint row = casterView(cascade) * draw.shadows.size + uint(texel.y);
  return uintBitsToFloat(Words(draw.shadows.depths).at[row * draw.shadows.pitch + uint(texel.x)]);
}

float sunlitAt(vec3 relative, vec3 normal, Instance instance) {
  const float depth = dot(relative, view.eye.forward);
  const vec2 errors =
      vec2(errorThatFit(draw.counters), errorThatFit(draw.shadows.counters)) / unpackHalf2x16(instance.detail).y;
  const MyrShadows shadows = MyrShadows(view.cascade_depths, view.cascade_texels, draw.look.lighting.sun_direction,
                                        float(draw.shadows.size), errors.y * view.error_scale);
  return myrSunlit(shadows, relative, depth, normal,
                   errors.x * (isOrthographic() ? 1.0 : depth) / view.lod_eye.pixels_per_metre);
}

#endif
