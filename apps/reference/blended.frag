// Adds a blended fragment that nothing opaque hides to its sample's list. An unlit one has its alpha negated.
#version 460

#define ACCESS restrict
#include "shading.glsl"

#include "layers.glsl"

layout(early_fragment_tests) in;

void main() {
  const vec4 color = baseColor();
  const vec3 shaded = shade(color.rgb);
  if (gl_HelperInvocation || color.a <= 0.0 || color.a >= solidAlpha()) return;
  const uint place = atomicAdd(layer_count, 1U);
  if (place >= uint(layers.length())) return;
  const uint next = atomicExchange(heads[uint(gl_FragCoord.y) * uint(size.x) + uint(gl_FragCoord.x)], place + 1U);
  layers[place] = Layer(uvec2(packHalf2x16(shaded.rg), packHalf2x16(vec2(shaded.b, isUnlit() ? -color.a : color.a))),
                        gl_FragCoord.z, next);
}
