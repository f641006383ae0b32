// Lays the lake over whatever lies below its level. The mirrored view has been lit elsewhere in the same image.
#version 460
#include "view.glsl"

layout(binding = 1) uniform texture2D depths;
layout(binding = 2, rgba16f) uniform image2D lit;

vec2 slopeAt(vec2 place) {
  const vec2 slow = vec2(0.5, 1.1) * place + 0.6 * view.time;
  const vec2 fast = vec2(1.7, 2.9) * place - 1.1 * view.time;
  return 0.03 * (vec2(noise(slow), noise(slow + 31.7)) + vec2(noise(fast), noise(fast + 17.3)) - 1.0);
}

vec3 mirrored(vec3 point) {
  const vec4 clip = view.mirror_from_world * vec4(point, 1.0);
  const vec2 at = vec2(view.mirror_rect.xy) + (0.5 * clip.xy / clip.w + 0.5) * vec2(view.mirror_rect.zw) - 0.5;
  vec3 sum = vec3(0.0);
  for (int corner = 0; corner < 4; ++corner) {
    const ivec2 texel = ivec2(floor(at)) + ivec2(corner & 1, corner >> 1);
    const vec2 weight = 1.0 - abs(at - vec2(texel));
    sum += weight.x * weight.y * imageLoad(lit, clampTo(view.mirror_rect, texel)).rgb;
  }
  return sum;
}

void main() {
  if (isOutsideView()) return;
  const ivec2 pixel = ownPixel();
  const vec3 bed = pointAt(pixel, texelFetch(depths, pixel, 0).x);
  if (bed.y >= view.water_level) return;

  const vec3 ray = rayThrough(pixel);
  const float reach = (view.water_level - view.eye.y) / ray.y;
  const vec3 point = view.eye + reach * ray;
  const float shore = smoothstep(0.0, 0.25, view.water_level - bed.y);
  const vec2 slope = shore * slopeAt(point.xz);

  const vec3 kMurk = vec3(0.012, 0.05, 0.055);
  const vec3 clearness = exp(-vec3(0.7, 0.4, 0.42) * distance(point, bed));
  const vec3 glow = glowInAir(ray, reach);
  const vec3 below = mix(kMurk + glow, imageLoad(lit, pixel).rgb, clearness);
  // More than real water reflects, for the look of it.
  const float reflectance = shore * mix(0.2, 1.0, pow(1.0 + ray.y, 2.5));
  const vec3 above = mirrored(point + reach * vec3(0.15 * slope.x, 0.3 * slope.y, 0.0));
  imageStore(lit, pixel, vec4(mix(below, above + glow, reflectance), 1.0));
}
