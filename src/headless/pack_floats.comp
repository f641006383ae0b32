#version 460

#include "headless/pack.glsl"

layout(set = 0, binding = 0) uniform texture2D image;

layout(buffer_reference, std430) restrict readonly buffer AllRays { PixelRays at[]; };

vec3 positionAt(uvec3 pixel, float depth) {
  if (depth == 0.0) return vec3(0.0);
  const PixelRays rays = AllRays(pack.rays).at[pixel.z];
  const vec3 aside = rays.corner.xyz + float(pixel.x) * rays.right.xyz + float(pixel.y) * rays.down.xyz;
  return rays.eye + (depth * rays.forward.xyz + (rays.is_perspective != 0U ? depth : 1.0) * aside);
}

void packPixel(uvec3 pixel, ivec2 place) {
  const vec4 texel = texelFetch(image, place, 0);
  if (pack.kind == kPackColor) store(pixel, uvec4(packUnorm4x8(texel)), 1U);
  if (pack.kind == kPackLinearColor) store(pixel, floatBitsToUint(texel), 4U);
  if (pack.kind == kPackDepth) store(pixel, floatBitsToUint(texel), 1U);
  if (pack.kind == kPackMotion) store(pixel, floatBitsToUint(texel), 2U);
  if (pack.kind == kPackPositions) store(pixel, floatBitsToUint(positionAt(pixel, texel.x)).xyzz, 3U);
  // A G-buffer's are halved and plus a half, and their alpha is 0 where nothing is drawn.
  if (pack.kind == kPackNormals) store(pixel, floatBitsToUint(2.0 * texel - texel.a), 3U);
}
