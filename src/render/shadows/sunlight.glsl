// The view's lighting and shadows, in the terms of the public includes.
#ifndef MYRIAD_SUNLIGHT_GLSL
#define MYRIAD_SUNLIGHT_GLSL

#include "myriad/shaders/lighting.glsl"
#include "render/shadows/maps.glsl"

MyrLighting viewLighting() {
  return MyrLighting(draw.look.lighting.sun_direction, draw.look.lighting.sun_color.rgb,
                     draw.look.lighting.zenith_color.rgb, draw.look.lighting.horizon_color.rgb,
                     draw.look.lighting.ground_color.rgb);
}

float softSunlit(MyrShadows shadows, Receiver receiver, uint cascade) {
  const float texel = shadows.texel_sizes[cascade];
  const vec3 sun = shadows.sun_direction;
  const vec3 lifted = receiver.relative +
                      receiver.normal * (receiver.error + liftFor(shadows.texel_error, receiver.normal, sun) * texel);
  const mat3 axes = transpose(mat3(myrCascadeClipFromRelative(cascade)));
  const float texel_depth = dot(axes[2], sun) * texel;
  const vec2 across = vec2(dot(normalize(axes[0]), receiver.normal), dot(normalize(axes[1]), receiver.normal));
  const vec2 slope = -texel_depth * across / max(dot(receiver.normal, sun), 0.1);
  const float tangent = draw.look.lighting.sun_tangent;
  const Lookup lookup = Lookup(cascade, shadows.size, myrToCascade(cascade, shadows.size, lifted), slope, texel_depth,
                               tangent / texel_depth);
  // Few casters are further above their receivers than a cascade is wide.
  return filterShadow(lookup, receiver.relative, min(tangent * shadows.size, kWidestPenumbra));
}

float sunlitAt(Receiver receiver, Instance instance) {
  const float texel_error = errorThatFit(draw.shadows.counters) / unpackHalf2x16(instance.detail).y * view.error_scale;
  const MyrShadows shadows = MyrShadows(view.cascade_depths, view.cascade_texels, draw.look.lighting.sun_direction,
                                        float(draw.shadows.size), texel_error);
  const float place = myrCascadeAt(shadows.far_depths, receiver.depth);
  const float widest = kWidestBulge * shadows.texel_sizes[min(uint(place), kCascadeCount - 1U)];
  receiver.relative += receiver.smoothed * min(terminatorLift(receiver, shadows.sun_direction), widest);
  if (!kSoftensShadows) return myrSunlit(shadows, receiver.relative, receiver.depth, receiver.normal, receiver.error);
  float shadow = 0.0;
  for (uint cascade = uint(place); float(cascade) < min(place + 1.0, float(kCascadeCount)); ++cascade)
    shadow += (1.0 - abs(place - float(cascade))) * (1.0 - softSunlit(shadows, receiver, cascade));
  return 1.0 - shadow;
}

#endif
