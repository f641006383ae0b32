// The scene's point, spot and directional lights, as KHR_lights_punctual defines them. A point finds those that reach
// it in a BVH, which serves every view, both pipelines and blended layers alike.
#ifndef MYRIAD_LIGHTS_GLSL
#define MYRIAD_LIGHTS_GLSL

#include "render/light/brdf.glsl"
#include "render/light/light_tree.glsl"
#include "render/shadows/lamplight.glsl"

vec3 reflectLight(Brdf brdf, Receiver receiver, PunctualLight light) {
  precise vec3 from_eye = (light.position - view.eye.position) + (light.position_rest - view.eye.position_rest);
  const vec3 offset = light.is_directional != 0U ? -light.direction : from_eye - receiver.relative;
  const float squared = max(dot(offset, offset), 1.0e-12);
  const vec3 to_light = offset * inversesqrt(squared);
  const float used = squared * light.per_range * light.per_range;
  const float cone = clamp(light.cone_offset - light.cone_scale * dot(to_light, light.direction), 0.0, 1.0);
  const float strength = cone * cone * (1.0 - used * used) / squared;
  const bool is_facing = dot(brdf.normal, to_light) > 0.0 || (brdf.coat > 0.0 && dot(brdf.coat_normal, to_light) > 0.0);
  if (!(strength > 0.0 && is_facing) || (light.world != kSharedWorld && light.world != view.world)) return vec3(0.0);
  float lit = 1.0;
  if (kHasShadows && light.map_count != 0U) lit = lamplitAt(light, receiver, -offset);
  if (lit == 0.0) return vec3(0.0);
  return reflectLight(brdf, to_light) * min(light.color * (strength * lit), 1.0e18);
}

vec3 reflectLights(Brdf brdf, Receiver receiver) {
  vec3 least = view.eye.position + receiver.relative;
  vec3 most = least;
  shareBox(least, most);
  vec3 sum = vec3(0.0);
  for (uint i = 0U; i < scene.light_node_count;) {
    const uint first = i;
    for (uint found = visitLightNodes(i, least, most); found != 0U; found &= found - 1U)
      sum += reflectLight(brdf, receiver, loadLight(lightOfNode(first + uint(findLSB(found)))));
  }
  return sum;
}

#endif
