// All the layers of a sample of the host's attachments, in two words. Those are four halves; or, with glass, light that
// shares an exponent as in VK_FORMAT_E5B9G9R9_UFLOAT_PACK32, and ten bits of cover for each colour.
#ifndef MYRIAD_FLAT_LAYERS_GLSL
#define MYRIAD_FLAT_LAYERS_GLSL

#include "render/shaders/output.glsl"

uvec2 packTinted(vec3 light, vec3 cover) {
  light = clamp(light, 0.0, 65000.0);
  int exponent;
  frexp(max(max(light.r, max(light.g, light.b)) * 1.002, 1.0 / 32768.0), exponent);
  const uvec3 mantissas = uvec3(ldexp(light, ivec3(9 - exponent)) + 0.5);
  const uvec3 shares = uvec3(clamp(cover, 0.0, 1.0) * 1023.0 + 0.5);
  return uvec2(mantissas.r | mantissas.g << 9U | mantissas.b << 18U | uint(exponent + 15) << 27U,
               shares.r | shares.g << 10U | shares.b << 20U);
}

vec3 unpackTintedLight(uvec2 words) {
  return ldexp(vec3((words.xxx >> uvec3(0U, 9U, 18U)) & 511U), ivec3(int(words.x >> 27U) - 24));
}

vec3 unpackTintedCover(uvec2 words) { return vec3((words.yyy >> uvec3(0U, 10U, 20U)) & 1023U) / 1023.0; }

#endif
