// The finishes of paint. Each layer adds its share of one, and what they come to is applied once they are all on.
#ifndef MYRIAD_FINISHES_GLSL
#define MYRIAD_FINISHES_GLSL

#include "render/shaders/patterns.glsl"
#include "render/shaders/point.glsl"

const bool kHasFinishes = hasAny(kSceneFeatures, kSceneFinishes);

// How far a flake's normal is from the surface's, at most along each axis.
const float kFlakeTilt = 0.22;

// What is not a lobe, and so has no place in a Topcoat.
struct Effects {
  vec3 glow;
  float flakes;
  float flake_frequency;
};

// The metalness and the roughness of a layer with a finish, from its own.
vec2 underFinish(uint kind, float metallic, float roughness) {
  if (!kHasFinishes) return vec2(metallic, roughness);
  if (kind == kMattFinish) return vec2(metallic, max(roughness, kMattRoughness));
  if (kind == kFlakeFinish) return vec2(max(metallic, 0.85), min(roughness, 0.3));
  if (kind == kPearlFinish) return vec2(max(metallic, 0.45), min(roughness, 0.4));
  return vec2(kind == kBrushedFinish ? 1.0 : metallic, roughness);
}

// A layer takes `cover` of the point from those under it, and its finish has `intact` of that. `color` is its own,
// times the cover. One with no finish may leave the lacquer that is there, and so lie under it.
void addFinish(inout Topcoat coat, inout Effects effects, PaintFinish finish, vec3 color, float cover, float intact,
               bool is_decal) {
  if (!kHasFinishes) return;
  const uint kind = finish.kind;
  if (!is_decal || kind != kNoFinish) {
    coat.lacquer = mix(coat.lacquer, kind >= kGlossFinish && kind <= kPearlFinish ? intact : 0.0, cover);
    coat.matt = mix(coat.matt, kind == kMattFinish ? intact : 0.0, cover);
  }
  coat.pearl = mix(coat.pearl, kind == kPearlFinish ? intact : 0.0, cover);
  coat.brushed = mix(coat.brushed, kind == kBrushedFinish ? intact : 0.0, cover);
  effects.flakes = mix(effects.flakes, kind == kFlakeFinish ? intact : 0.0, cover);
  if (kind == kFlakeFinish) effects.flake_frequency = finish.amount;
  effects.glow = effects.glow * (1.0 - cover) + (kind == kGlowFinish ? color * (finish.amount * intact) : vec3(0.0));
}

// `place` and `normal` are in paint space.
void applyFinishes(inout Finish finish, Effects effects, mat3 place, vec3 normal) {
  if (!kHasFinishes) return;
  finish.emissive += effects.glow;
  finish.topcoat.normal = finish.normal;
  // Along the lines of one height; or, where the surface is level, of one depth.
  const uint across = abs(normal.y) < 0.9 ? 1U : 2U;
  finish.topcoat.grain = vec2(-place[2][across], place[1][across]);
  if (effects.flakes == 0.0) return;

  // Flakes that are smaller than a pixel become roughness, so that they never sparkle by chance.
  place *= effects.flake_frequency;
  const float shown = 1.0 - smoothstep(0.4, 1.2, pixelWidth(place));
  const vec3 tilt = (2.0 * randomAt(cellOf(place[0] + kOffGrid)).xyz - 1.0) * kFlakeTilt;
  finish.normal += tilt * (length(finish.normal) * effects.flakes * shown);
  finish.roughness =
      widened(finish.roughness, effects.flakes * (1.0 - shown * shown) * (kFlakeTilt * kFlakeTilt * 2.0 / 3.0));
}

#endif
