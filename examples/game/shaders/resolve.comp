// Temporal anti-aliasing. Each pixel follows Myriad's motion vector back, and mixes in what was there, as far as that
// is like the colours around it now. The result is tone-mapped.
#version 460
#include "view.glsl"

layout(binding = 1) uniform texture2D lit;
layout(binding = 2) uniform texture2D depths;
layout(binding = 3) uniform texture2D motions;
layout(binding = 4) uniform texture2D history;
layout(binding = 5, rgba16f) writeonly uniform image2D resolved;

vec3 colorAt(ivec2 pixel) { return myrToneMap(texelFetch(lit, pixel, 0).rgb); }

// Through a Catmull-Rom spline, which keeps a moving picture sharp.
vec3 historyAt(vec2 at) {
  const vec2 t = fract(at);
  const vec2 weights[4] = {t * (t * (1.0 - 0.5 * t) - 0.5), 1.0 + t * t * (1.5 * t - 2.5),
                           t * (0.5 + t * (2.0 - 1.5 * t)), 0.5 * t * t * (t - 1.0)};
  vec3 sum = vec3(0.0);
  for (int i = 0; i < 16; ++i) {
    const ivec2 texel = clampTo(view.rect, ivec2(floor(at)) + ivec2(i & 3, i >> 2) - 1);
    sum += weights[i & 3].x * weights[i >> 2].y * texelFetch(history, texel, 0).rgb;
  }
  return sum;
}

void main() {
  if (isOutsideView()) return;
  const ivec2 pixel = ownPixel();
  vec3 color = colorAt(pixel);
  vec3 mean = vec3(0.0);
  vec3 mean_square = vec3(0.0);
  // An outline moves with what is in front.
  float nearest = 0.0;
  vec2 motion = vec2(0.0);
  for (int i = 0; i < 9; ++i) {
    const ivec2 neighbour = clampTo(view.rect, pixel + ivec2(i % 3, i / 3) - 1);
    const vec3 near_color = colorAt(neighbour);
    mean += near_color / 9.0;
    mean_square += near_color * near_color / 9.0;
    const float depth = texelFetch(depths, neighbour, 0).x;
    if (depth > nearest) motion = texelFetch(motions, neighbour, 0).xy;
    nearest = max(nearest, depth);
  }
  const vec2 before = vec2(pixel) - motion;
  if (view.history_weight > 0.0 && clampTo(view.rect, ivec2(round(before))) == ivec2(round(before))) {
    const vec3 spread = 1.2 * sqrt(max(mean_square - mean * mean, 0.0));
    color = mix(color, clamp(historyAt(before), max(mean - spread, 0.0), mean + spread), view.history_weight);
  }
  imageStore(resolved, pixel, vec4(color, 1.0));
}
