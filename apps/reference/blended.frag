// Adds a blended fragment that nothing opaque hides to its sample's list. Glass is one, which bends no light.
#version 460

#define ACCESS restrict
#include "shading.glsl"

#include "layers.glsl"

layout(early_fragment_tests) in;

uvec2 packHalves(vec3 first, float last) { return uvec2(packHalf2x16(first.xy), packHalf2x16(vec2(first.z, last))); }

void main() {
  const vec4 color = baseColor();
  const Shaded shaded = shade(color.rgb);
  const float alpha = coverage(color.a);
  const float thickness = material.thickness * sampleMap(material.maps[6], images[6]).g * mesh_scale;
  if (isSolid(color.a) || alpha <= 0.0 || gl_HelperInvocation) return;
  const uint place = atomicAdd(layer_count, 1U);
  if (place >= uint(layers.length())) return;
  const uint next = atomicExchange(heads[uint(gl_FragCoord.y) * uint(size.x) + uint(gl_FragCoord.x)], place + 1U);
  const float side = thickness > 0.0 && shaded.transmitted != vec3(0.0) ? (gl_FrontFacing ? 1.0 : -1.0) : 0.0;
  layers[place] =
      Layer(packHalves(shaded.light, isUnlit() ? -alpha : alpha),
            packHalves(shaded.transmitted * exp(-material.absorption * thickness), side), gl_FragCoord.z, next);
}
