#version 460

#include "headless/pack.glsl"

layout(set = 0, binding = 0) uniform utexture2D image;
layout(set = 0, binding = 1) uniform texture2D depths;  // ids of 0 do not say that there is no surface

void packPixel(uvec3 pixel, ivec2 texel) {
  const uvec4 ids = texelFetch(image, texel, 0);
  if (pack.kind == kPackIds) store(pixel, ids, 2U);
  if (pack.kind == kPackUserData) store(pixel, ids, 1U);
  if (pack.kind == kPackMaterials) store(pixel, uvec4(texelFetch(depths, texel, 0).x != 0.0 ? ids.y : ~0U), 1U);
}
