// What the passes over one view share. render/view_constants.h fills it in.
#extension GL_EXT_samplerless_texture_functions : require
#include <myriad/shaders/lighting.glsl>

layout(local_size_x = 16, local_size_y = 16) in;

struct Glow {
  vec3 position;
  float radius;
  vec3 color;
};

layout(binding = 0) readonly restrict buffer View {
  mat4 world_from_clip;
  mat4 ray_from_clip;
  mat4 mirror_from_world;
  mat4 shadow_from_world[2];  // near and far, to texels of the atlas and metres
  ivec4 shadow_rects[2];      // each rectangle is a corner and a size
  ivec4 mirror_rect;
  ivec4 rect;
  MyrLighting lighting;
  vec3 eye;
  float time;
  vec2 jitter;
  float history_weight;
  float cloud_cover;
  float water_level;
  uint glow_count;
  Glow glows[];
}
view;

bool isOutsideView() { return any(greaterThanEqual(gl_GlobalInvocationID.xy, view.rect.zw)); }

ivec2 ownPixel() { return view.rect.xy + ivec2(gl_GlobalInvocationID.xy); }

ivec2 clampTo(ivec4 rect, ivec2 pixel) { return clamp(pixel, rect.xy, rect.xy + rect.zw - 1); }

vec2 clipOf(ivec2 pixel) { return 2.0 * (vec2(pixel - view.rect.xy) + 0.5 - view.jitter) / vec2(view.rect.zw) - 1.0; }

vec3 rayThrough(ivec2 pixel) { return normalize(mat3(view.ray_from_clip) * vec3(clipOf(pixel), 1.0)); }

// Depth is reversed, so the sky has 0. It is put far away.
vec3 pointAt(ivec2 pixel, float depth) {
  const vec4 point = view.world_from_clip * vec4(clipOf(pixel), depth, 1.0);
  return depth > 0.0 ? point.xyz / point.w : view.eye + 1.0e4 * rayThrough(pixel);
}

float hash(vec2 cell) {
  uvec2 bits = uvec2(ivec2(cell)) * uvec2(1597334673u, 3812015801u);
  return float((bits.x ^ bits.y) * 1597334673u) / 4294967296.0;
}

// From 0 to 1.
float noise(vec2 at) {
  const vec2 cell = floor(at);
  const vec2 share = smoothstep(0.0, 1.0, at - cell);
  return mix(mix(hash(cell), hash(cell + vec2(1.0, 0.0)), share.x),
             mix(hash(cell + vec2(0.0, 1.0)), hash(cell + 1.0), share.x), share.y);
}

// What the glows add to the air along a ray from the eye.
vec3 glowInAir(vec3 ray, float reach) {
  vec3 sum = vec3(0.0);
  for (uint i = 0; i < view.glow_count; ++i) {
    const Glow glow = view.glows[i];
    const vec3 to_glow = glow.position - view.eye;
    const vec3 miss = (ray * clamp(dot(to_glow, ray), 0.0, reach) - to_glow) / glow.radius;
    const float core = 1.0 / (1.0 + 3.0 * dot(miss, miss));
    sum += glow.color * core * core;
  }
  return sum;
}
