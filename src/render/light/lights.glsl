// The scene's point, spot and directional lights, as KHR_lights_punctual defines them. A point finds those that reach
// it in a BVH, which serves every view, both pipelines and blended layers alike.
#ifndef MYRIAD_LIGHTS_GLSL
#define MYRIAD_LIGHTS_GLSL

#include "render/light/brdf.glsl"

layout(buffer_reference, std430) restrict readonly buffer PunctualLights { PunctualLight at[]; };
layout(buffer_reference, std430) restrict readonly buffer LightNodes { LightNode at[]; };

vec3 reflectLight(Brdf brdf, vec3 relative, PunctualLight light) {
  precise vec3 from_eye = (light.position - view.eye.position) + (light.position_rest - view.eye.position_rest);
  const vec3 offset = light.is_directional != 0U ? -light.direction : from_eye - relative;
  const float squared = max(dot(offset, offset), 1.0e-12);
  const vec3 to_light = offset * inversesqrt(squared);
  const float used = squared * light.per_range * light.per_range;
  const float cone = clamp(light.cone_offset - light.cone_scale * dot(to_light, light.direction), 0.0, 1.0);
  const float strength = cone * cone * (1.0 - used * used) / squared;
  if (!(strength > 0.0)) return vec3(0.0);
  return reflectLight(brdf, to_light) * min(light.color * strength, 1.0e18);
}

vec3 reflectLights(Brdf brdf, vec3 relative) {
  const vec3 position = view.eye.position + relative;
  vec3 sum = vec3(0.0);
  for (uint i = 0U; i < scene.light_node_count;) {
    const LightNode node = LightNodes(scene.light_nodes).at[keptBelow(i, scene.light_node_count)];
    const bool is_inside = position == clamp(position, node.least, node.most);
    i = is_inside ? i + 1U : node.next;
    if (is_inside && node.light != kNoLight)
      sum += reflectLight(brdf, relative, PunctualLights(scene.lights).at[node.light]);
  }
  return sum;
}

#endif
