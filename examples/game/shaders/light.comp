// Lights the G-buffer that Myriad filled: a sun with shadows, a sky with occlusion, the glows, and haze.
// Shadows and occlusion take a few samples that differ in each frame, and resolve.comp averages them.
#version 460
#include "view.glsl"

layout(binding = 1) uniform texture2D albedos;
layout(binding = 2) uniform texture2D normals;
layout(binding = 3) uniform texture2D materials;
layout(binding = 4) uniform texture2D emissives;
layout(binding = 5) uniform texture2D depths;
layout(binding = 6) uniform texture2D shadow_atlas;
layout(binding = 7, rgba16f) writeonly uniform image2D lit;

const int kSamples = 6;

// On a spiral within the unit disc, which is turned anew for each pixel and frame.
vec2 sampleOffset(int index) {
  const float turn = hash(vec2(ownPixel()) + floor(4096.0 * view.jitter));
  const float angle = 6.2832 * turn + 2.4 * float(index);
  return sqrt((float(index) + turn) / float(kSamples)) * vec2(cos(angle), sin(angle));
}

float sunlight(vec3 position, vec3 normal) {
  // It covers the samples' reach, and the error that Myriad is allowed in the shadow's view and in this one.
  const float kLiftTexels = 3.0;
  for (int map = 0; map < 2; ++map) {
    const mat4 shadow_from_world = view.shadow_from_world[map];
    const float texel = 1.0 / length(transpose(mat3(shadow_from_world))[0]);
    const vec3 point = (shadow_from_world * vec4(position + kLiftTexels * texel * normal, 1.0)).xyz;
    if (clampTo(view.shadow_rects[map] + ivec4(2, 2, -4, -4), ivec2(point.xy)) != ivec2(point.xy)) continue;
    float sum = 0.0;
    for (int i = 0; i < kSamples; ++i) {
      const float caster = texelFetch(shadow_atlas, ivec2(point.xy + 1.5 * sampleOffset(i)), 0).x;
      sum += float(caster == 0.0 || caster >= point.z);
    }
    return sum / float(kSamples);
  }
  return 1.0;
}

// The share of the sky that the surfaces nearby on the screen leave open.
float openness(vec3 position, vec3 normal) {
  const float kReach = 1.6;
  const float pixels = float(view.rect.w) * min(0.8 * kReach / distance(position, view.eye), 0.06);
  float hidden = 0.0;
  for (int i = 0; i < kSamples; ++i) {
    const ivec2 pixel = clampTo(view.rect, ownPixel() + ivec2(pixels * sampleOffset(i)));
    const vec3 offset = pointAt(pixel, texelFetch(depths, pixel, 0).x) - position;
    const float apart = length(offset) + 0.01;
    hidden += max(dot(offset, normal) / apart - 0.15, 0.0) * (1.0 - smoothstep(kReach, 2.0 * kReach, apart));
  }
  return max(1.0 - 2.0 * hidden / float(kSamples), 0.2);
}

vec3 glowOnSurface(vec3 position, vec3 normal) {
  vec3 sum = vec3(0.0);
  for (uint i = 0; i < view.glow_count; ++i) {
    const vec3 to_glow = (view.glows[i].position - position) / (3.0 * view.glows[i].radius);
    sum += view.glows[i].color * max(dot(normal, to_glow), 0.0) / pow(dot(to_glow, to_glow) + 0.3, 1.5);
  }
  return sum;
}

vec3 sky(vec3 ray) {
  const vec2 at = 1.6 * ray.xz / (max(ray.y, 0.0) + 0.12) + 0.02 * view.time;
  const float density = 0.55 * noise(at) + 0.27 * noise(2.3 * at) + 0.12 * noise(5.1 * at) + 0.06 * noise(11.0 * at);
  const float cloud = view.cloud_cover * smoothstep(0.52, 0.74, density) * smoothstep(0.0, 0.15, ray.y);
  const float halo = pow(max(dot(ray, view.lighting.sun_direction), 0.0), 400.0);
  return mix(myrSky(view.lighting, ray), vec3(1.45 - 0.7 * density), cloud) + halo * view.lighting.sun_color;
}

vec3 shade(ivec2 pixel, vec3 position, vec3 ray) {
  const vec3 material = texelFetch(materials, pixel, 0).xyz;
  MyrSurface surface;
  surface.base_color = texelFetch(albedos, pixel, 0).rgb;
  surface.normal = normalize(2.0 * texelFetch(normals, pixel, 0).xyz - 1.0);
  surface.emissive = texelFetch(emissives, pixel, 0).rgb + surface.base_color * glowOnSurface(position, surface.normal);
  surface.occlusion = material.x * openness(position, surface.normal);
  surface.roughness = material.y;
  surface.metallic = material.z;
  // Myriad lights the glass with the same function, so the two match.
  const vec3 color = myrLight(view.lighting, surface, -ray, sunlight(position, surface.normal));
  const vec3 haze = mix(view.lighting.horizon_color, view.lighting.zenith_color, 0.4);
  return mix(haze, color, exp(-distance(position, view.eye) / 2600.0));
}

void main() {
  if (isOutsideView()) return;
  const ivec2 pixel = ownPixel();
  const float depth = texelFetch(depths, pixel, 0).x;
  const vec3 position = pointAt(pixel, depth);
  const vec3 ray = rayThrough(pixel);
  const vec3 color = depth > 0.0 ? shade(pixel, position, ray) : sky(ray);
  imageStore(lit, pixel, vec4(color + glowInAir(ray, distance(position, view.eye)), 1.0));
}
