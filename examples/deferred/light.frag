// The engine's lighting: a sun with shadows, a lamp without, and an even sky. It cannot tell who drew a pixel.
#version 460
#extension GL_EXT_samplerless_texture_functions : require

layout(binding = 0) uniform Uniforms {
  mat4 world_from_clip;
  mat4 shadow_from_world;
  vec3 to_sun;
};
layout(binding = 1) uniform texture2D albedos;
layout(binding = 2) uniform texture2D normals;
layout(binding = 3) uniform texture2D depths;
layout(binding = 4) uniform texture2D shadow_map;

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 color;

const vec3 kSun = vec3(0.8, 0.75, 0.65);
const vec3 kSky = vec3(0.15, 0.18, 0.25);
const vec3 kLamp = vec3(1.0, 0.6, 0.2);
const vec3 kLampPosition = vec3(2.8, 1.0, 1.4);
// Metres. It covers a texel of the map, and the error that Myriad is allowed in each of the two views.
const float kShadowLift = 0.03;

float sunlit(vec3 position, vec3 normal) {
  const vec3 point = (shadow_from_world * vec4(position + kShadowLift * normal, 1.0)).xyz;
  const ivec2 texel = ivec2((0.5 * point.xy + 0.5) * vec2(textureSize(shadow_map, 0)));
  return step(point.z, texelFetch(shadow_map, texel, 0).x);
}

void main() {
  const ivec2 pixel = ivec2(gl_FragCoord.xy);
  const float depth = texelFetch(depths, pixel, 0).x;
  color = vec4(kSky, 1.0);
  if (depth == 0.0) return;

  const vec4 point = world_from_clip * vec4(clip, depth, 1.0);
  const vec3 position = point.xyz / point.w;
  const vec3 normal = normalize(2.0 * texelFetch(normals, pixel, 0).xyz - 1.0);
  const vec3 to_lamp = kLampPosition - position;
  color.rgb += kSun * max(dot(normal, to_sun), 0.0) * sunlit(position, normal);
  color.rgb += kLamp * max(dot(normal, normalize(to_lamp)), 0.0) / dot(to_lamp, to_lamp);
  color.rgb *= texelFetch(albedos, pixel, 0).rgb;
}
