// The view's lighting and shadows, in the terms of the public includes.
#ifndef MYRIAD_SUN_GLSL
#define MYRIAD_SUN_GLSL

#include "myriad/shaders/lighting.glsl"
#include "myriad/shaders/shadows.glsl"
#include "render/shaders/rays.glsl"

MyrLighting viewLighting() {
  return MyrLighting(view.lighting.sun_direction, view.lighting.sun_color.rgb, view.lighting.zenith_color.rgb,
                     view.lighting.horizon_color.rgb, view.lighting.ground_color.rgb);
}

vec3 toDisplay(vec3 light) { return myrToneMap(light * view.lighting.gain); }

vec3 skyAlong(Ray ray) { return toDisplay(myrSky(viewLighting(), normalize(ray.direction))); }

mat4 myrCascadeClipFromRelative(uint cascade) { return view.cascades.clip_from_relative[cascade]; }

float myrCascadeDepth(uint cascade, ivec2 texel) {
  const uint row = cascade * view.cascades.size + uint(texel.y);
  return uintBitsToFloat(Words(view.cascades.depths).at[row * view.cascades.pitch + uint(texel.x)]);
}

float sunlitAt(vec3 relative, vec3 normal, Instance instance) {
  const float depth = dot(relative, view.eye.forward);
  const vec2 errors =
      vec2(errorThatFit(view.counters), errorThatFit(view.caster_counters)) / unpackHalf2x16(instance.detail).y;
  const MyrShadows shadows = MyrShadows(view.cascades.far_depths, view.cascades.texels, view.lighting.sun_direction,
                                        float(view.cascades.size), errors.y);
  return myrSunlit(shadows, relative, depth, normal,
                   errors.x * (isOrthographic() ? 1.0 : depth) / view.lod_eye.pixels_per_metre);
}

#endif
