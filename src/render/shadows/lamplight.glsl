// The shadow of a point or a spot light.
#ifndef MYRIAD_LAMPLIGHT_GLSL
#define MYRIAD_LAMPLIGHT_GLSL

#include "render/shadows/maps.glsl"

uint cubeFace(vec3 direction) {
  const vec3 lengths = abs(direction);
  const uint axis = lengths.x >= max(lengths.y, lengths.z) ? 0U : (lengths.y >= lengths.z ? 1U : 2U);
  return 2U * axis + (direction[axis] < 0.0 ? 1U : 0U);
}

// 0 in shadow, and 1 out of it. `offset` is from the light to the receiver.
float lamplitAt(PunctualLight light, Receiver receiver, vec3 offset) {
  const float size = float(draw.light_maps.size);
  const float texel = mapTexel(light, size);
  offset += receiver.smoothed * terminatorLift(receiver, -normalize(offset));
  const vec3 lengths = abs(offset);
  const float along =
      light.map_count == kCubeMaps ? max(lengths.x, max(lengths.y, lengths.z)) : dot(offset, light.direction);
  offset += receiver.normal * (receiver.error + liftFor(1.0, receiver.normal, normalize(offset)) * texel * along);

  const uint face = light.map_count == kCubeMaps ? cubeFace(offset) : 0U;
  const vec3 forward = mapForward(light, face);
  const vec3 right = mapRight(forward);
  const mat3 axes = mat3(right, cross(forward, right), forward);
  const vec3 place = offset * axes;
  const float near_plane = mapNearPlane(light);
  if (place.z <= near_plane) return 1.0;

  // Lifting may take a point at the rim of a cone past its map.
  const vec2 texels = clamp(place.xy / (place.z * texel) + 0.5 * size, 1.0, size - 1.001);
  const float depth = near_plane / place.z;
  const vec3 normal = receiver.normal * axes;
  const vec2 slope = normal.xy * (near_plane * texel / min(dot(normal, place), -0.1 * place.z));
  const float softness = light.radius / (near_plane * texel);
  const Lookup lookup =
      Lookup(kCascadeCount + light.first_map + face, size, vec3(texels, depth), slope, depth * texel, softness);
  // As far as the penumbra of a caster that is a third of the way from the light.
  return filterShadow(lookup, receiver.relative, min(2.0 * softness * depth, kWidestPenumbra));
}

#endif
