// A thread for each texel of one blurred level of an environment: sums the whole sphere under a GGX lobe. Patches that
// are small beside their distance count as one point, at the middle of their light, as in Barnes and Hut, "A
// Hierarchical O(N log N) Force-Calculation Algorithm" (1986). Nothing is sampled at random, so a sun leaves no
// fireflies.
#version 460

#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require

#include "layout/light.h"

layout(local_size_x = kBlurTile, local_size_y = kBlurTile) in;

layout(push_constant) uniform ArgumentBlock { BlurArguments arguments; };

layout(buffer_reference, std430) restrict readonly buffer SkyPatches { SkyPatch at[]; };
layout(buffer_reference, std430) restrict writeonly buffer Texels { uvec2 at[]; };

const float kPi = 3.14159265;
// A patch is split while its side is over these shares of its distance, and of the lobe's width.
const float kOfDistance = 0.25;
const float kOfLobe = 0.4;

// `place` is a patch's column, row and depth. Returns the next that is not below it.
uvec3 nextPatch(uvec3 place) {
  const uint climbs = min(uint(findLSB(~(place.x & place.y))), place.z);
  place = uvec3(place.xy >> climbs, place.z - climbs);
  return place.z == 0U || place.x % 2U == 0U ? place + uvec3(1U, 0U, 0U) : uvec3(place.x - 1U, place.y + 1U, place.z);
}

void main() {
  const uvec2 texel = gl_GlobalInvocationID.xy;
  const uint height = blurredHeight(arguments.level);
  const vec2 angles = (vec2(texel) + 0.5) * (kPi / float(height)) - vec2(kPi, 0.0);
  const vec3 axis = vec3(sin(angles.y) * cos(angles.x), cos(angles.y), sin(angles.y) * sin(angles.x));
  const float roughness = float(arguments.level) / float(kBlurLevels);
  const float alpha = roughness * roughness;

  vec4 sum = vec4(0.0);
  for (uvec3 place = uvec3(0U); place != uvec3(2U, 0U, 0U);) {
    const SkyPatch part =
        SkyPatches(arguments.patches).at[firstSkyPatch(place.z) + (place.y << (place.z + 1U)) + place.x];
    const float chord = distance(axis, part.direction);
    if (place.z < kSkyPatchDepth && kPi / float(1U << place.z) > max(kOfDistance * chord, kOfLobe * alpha)) {
      place = uvec3(2U * place.xy, place.z + 1U);
      continue;
    }
    // With the eye on the axis, the sine to the halfway vector is half the chord.
    const float density = alpha / mix(0.25 * chord * chord, 1.0, alpha * alpha);
    sum += vec4(part.light, 1.0) * (density * density * max(dot(axis, part.direction), 0.0) * part.solid_angle);
    place = nextPatch(place);
  }
  const vec3 light = min(sum.rgb / sum.a, 65504.0);
  Texels texels = Texels(arguments.texels);
  texels.at[firstBlurredTexel(arguments.level) + 2U * height * texel.y + texel.x] =
      uvec2(packHalf2x16(light.rg), packHalf2x16(light.bb));
}
