// Lookups in shadow maps: the sun's cascades, and those of lights. In both, depth is linear across a flat surface, and
// a penumbra's width is linear in the depths of its caster and its receiver.
#ifndef MYRIAD_MAPS_GLSL
#define MYRIAD_MAPS_GLSL

#include "layout/light.h"
#include "myriad/shaders/shadows.glsl"
#include "render/shaders/pixel_rays.glsl"
#include "render/shaders/point.glsl"

const bool kHasShadows = hasAny(kViewFeatures, kViewShadows);
const bool kSoftensShadows = hasAny(kViewFeatures, kViewSoftShadows);

// Which of the casters' views is this cascade of the current view.
uint casterView(uint cascade) { return view_index * kCascadeCount + keptBelow(cascade, kCascadeCount); }

mat4 myrCascadeClipFromRelative(uint cascade) {
  return Views(draw.shadows.views).at[casterView(cascade)].clip_from_relative;
}

// The maps of lights are numbered on from the cascades, so that one filter serves both.
float myrCascadeDepth(uint map, ivec2 texel) {
  const bool of_light = hasAny(kSceneFeatures, kSceneLights) && map >= kCascadeCount;
  const uint size = of_light ? draw.light_maps.size : draw.shadows.size;
  const uint row = (of_light ? map - kCascadeCount : casterView(map)) * size + uint(texel.y);
  return uintBitsToFloat(Words(of_light ? draw.light_maps.depths : draw.shadows.depths)
                             .at[row * (of_light ? size : draw.shadows.pitch) + uint(texel.x)]);
}

// A point that may be in shadow.
struct Receiver {
  vec3 relative;
  vec3 normal;    // along which it is lifted clear of the maps' texels
  vec3 smoothed;  // its normal, before any map
  vec3 plane;     // its triangle's normal, on the side that is seen
  float bulge;    // metres to the curved surface that its normals imply
  float depth;    // in the view
  float error;    // metres that it may be from its source
};

// A point is lifted along its smooth normal, so that shadows have no steps between triangles. One that leans far from
// its triangle's plane would not lift it clear, so there the plane's takes over.
Receiver receiverAt(Point point, Instance instance) {
  const vec3 smoothed = carryNormal(rowsOf(instance), point.normal * point.side);
  vec3 plane = smoothed;
  if (dot(point.plane, point.plane) > 1.0e-36)
    plane = normalize(faceforward(point.plane, isOrthographic() ? view.eye.forward : point.relative, point.plane));
  const vec3 normal = normalize(mix(plane, smoothed, smoothstep(0.85, 0.95, dot(plane, smoothed))));
  const float depth = dot(point.relative, view.eye.forward);
  const float pixels = kHasShadows ? errorThatFit() / unpackHalf2x16(instance.detail).y : 0.0;
  return Receiver(point.relative, normal, smoothed, plane, max(point.bulge * point.side, 0.0), depth,
                  pixels * (isOrthographic() ? 1.0 : depth) / view.lod_eye.pixels_per_metre);
}

// A triangle that faces away from a light is in shadow, even where its normals face the light, and that would cut steps
// into a coarse model's shading. So its points move out to the curved surface: Hanika, "Hacking the Shadow Terminator"
// (2021). Other triangles stay, to keep the shadows of what touches them.
float terminatorLift(Receiver receiver, vec3 to_light) {
  return receiver.bulge * (1.0 - smoothstep(0.0, 0.2, dot(receiver.plane, to_light)));
}

// A receiver in one map.
struct Lookup {
  uint map;
  float size;
  vec3 point;         // texels from the corner, and depth
  vec2 slope;         // of its plane's depth, for each texel
  float texel_depth;  // the depth that a move of one texel's width toward the light gains
  float softness;     // texels of penumbra, each side, for each unit of depth by which a caster is nearer to the light
};

// By the golden angle, from one point of Vogel's spiral to the next.
const mat2 kSpiralTurn = mat2(-0.73736888, 0.67549029, -0.67549029, -0.73736888);
// Taps are read a few at a time, so that their waits overlap.
const uint kTapsAtOnce = 4U;

// How much nearer to the light than the receiver's plane a caster is, so many texels away. A surface may curve a little
// without shadowing itself.
float casterLead(Lookup lookup, vec2 offset) {
  const vec2 texel = clamp(floor(lookup.point.xy + offset), 0.0, lookup.size - 1.0);
  offset = texel + 0.5 - lookup.point.xy;
  const float plane = lookup.point.z + dot(lookup.slope, offset) + 0.2 * lookup.texel_depth * length(offset);
  return myrCascadeDepth(lookup.map, ivec2(texel)) - max(plane, 0.0);
}

// Jimenez, "Next Generation Post Processing in Call of Duty: Advanced Warfare" (2014). It turns with the jitter, so
// temporal anti-aliasing smooths it.
vec2 turnAt(vec3 relative) {
  const vec4 clip = view.clip_from_relative * vec4(relative, 1.0);
  const vec2 pixel = floor((0.5 * clip.xy / clip.w + 0.5) * vec2(draw.size));
  const float angle = 6.2831853 * (fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715)))) + view.jitter.x);
  return vec2(cos(angle), sin(angle));
}

// 0 in shadow, and 1 out of it. Soft ones follow Fernando, "Percentage-Closer Soft Shadows" (2005); `reach` is the
// texels within which their casters are sought.
float filterShadow(Lookup lookup, vec3 relative, float reach) {
  const uint kSearchTaps = 8U;
  const float sharp = myr_filterShadow(lookup.map, lookup.size, lookup.point);
  if (!kSoftensShadows || reach < 1.0 || !(length(lookup.point.xy) < 2.0 * lookup.size)) return sharp;

  // A caster counts only if its penumbra comes this far. The taps crowd toward the middle.
  vec2 turn = turnAt(relative);
  vec2 found = vec2(0.0);  // the sum of their penumbras, and how many they are
  bool is_all_shadow = true;
  [[dont_unroll]] for (uint first = 0U; first < kSearchTaps; first += kTapsAtOnce) {
    [[unroll]] for (uint i = 0U; i < kTapsAtOnce; ++i) {
      const float away = reach * float(first + i) / float(kSearchTaps - 1U);
      turn = kSpiralTurn * turn;
      const float penumbra = casterLead(lookup, turn * away) * lookup.softness;
      is_all_shadow = is_all_shadow && penumbra > 0.0;
      if (penumbra > 0.0 && penumbra + 1.5 > away) found += vec2(min(penumbra, reach), 1.0);
    }
  }
  const float radius = found.x / max(found.y, 1.0);
  if (radius < 1.0 || is_all_shadow) return sharp;

  const uint taps = draw.history == Address(0U) ? 16U : 8U;  // a history gathers those of many draws
  float lit = 0.0;
  [[dont_unroll]] for (uint first = 0U; first < taps; first += kTapsAtOnce) {
    [[unroll]] for (uint i = 0U; i < kTapsAtOnce; ++i) {
      turn = kSpiralTurn * turn;
      lit += step(casterLead(lookup, turn * (radius * sqrt((float(first + i) + 0.5) / float(taps)))), 0.0);
    }
  }
  return mix(sharp, lit / float(taps), min(radius - 1.0, 1.0));
}

// Texels by which a receiver is lifted off its surface, as in myrSunlit.
float liftFor(float texel_error, vec3 normal, vec3 to_light) {
  return texel_error + 0.25 + 1.75 * length(cross(normal, to_light));
}

#endif
