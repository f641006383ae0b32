// The light that comes from all around: the view's environment, or else its sky.
#ifndef MYRIAD_SURROUNDINGS_GLSL
#define MYRIAD_SURROUNDINGS_GLSL

#include "layout/light.h"
#include "render/shaders/point.glsl"
#include "render/shadows/sunlight.glsl"

const bool kHasEnvironments = hasAny(kSceneFeatures, kSceneEnvironments);
const float kPi = 3.14159265;

// `place` is from 0 to 1, from the top left.
vec3 sampleEnvironment(uint level, vec2 place) {
  const uvec2 size = level == 0U ? draw.look.lighting.environment_size : uvec2(2U, 1U) * blurredHeight(level);
  const uint first = firstBlurredTexel(level == 0U ? kBlurLevels + 1U : level);
  const vec2 at = place * vec2(size) + 0.5;
  const uvec2 after = min(uvec2(at), size);
  const uvec2 columns = uvec2(after.x == 0U ? size.x - 1U : after.x - 1U, after.x == size.x ? 0U : after.x);
  const uvec2 rows = first + uvec2(max(after.y, 1U) - 1U, min(after.y, size.y - 1U)) * size.x;
  const vec2 shares = fract(at);
  vec3 sum = vec3(0.0);
  for (uint i = 0U; i < 4U; ++i) {
    const uvec2 halves = Items(draw.look.lighting.environment).at[rows[i / 2U] + columns[i % 2U]];
    const vec2 weights = mix(1.0 - shares, shares, bvec2(i % 2U, i / 2U));
    sum += vec3(unpackHalf2x16(halves.x), unpackHalf2x16(halves.y).x) * (weights.x * weights.y);
  }
  return sum;
}

// As a surface of this roughness mirrors them. An environment is never sharper than a pixel.
vec3 surroundings(vec3 direction, float roughness) {
  roughness = clamp(roughness, 0.0, 1.0);
  if (!kHasEnvironments || draw.look.lighting.environment == Address(0U))
    return myr_blurredSky(viewLighting(), direction, roughness);

  const float pixel = isOrthographic() ? 0.0 : length(pixelStrides()[0]);
  const float blur = widened(roughness, 0.125 * pixel * pixel) * kBlurLevels;
  const uint level = min(uint(blur), kBlurLevels);
  const float turn = direction.xz == vec2(0.0) ? 0.0 : atan(direction.z, direction.x) / (2.0 * kPi);
  const vec2 place =
      vec2(fract(turn + 0.5 + draw.look.lighting.environment_turn), acos(clamp(direction.y, -1.0, 1.0)) / kPi);
  vec3 light = sampleEnvironment(level, place);
  // The width of a lobe goes by the square of its roughness, which matters most beside the sharp level.
  const float share = (blur * blur - float(level * level)) / float(2U * level + 1U);
  if (level < kBlurLevels && share > 0.0) light = mix(light, sampleEnvironment(level + 1U, place), share);
  return light * draw.look.lighting.environment_gain;
}

// The light where nothing is drawn, as output.glsl has it.
vec4 backgroundAlong(Ray ray) {
  const vec3 plain = draw.look.lighting.background_color;
  if (draw.look.lighting.background != kSkyBackground) return vec4(plain, brightnessOf(plain));
  return vec4(surroundings(normalize(ray.direction), 0.0) * draw.look.lighting.gain, 0.0);
}

#endif
