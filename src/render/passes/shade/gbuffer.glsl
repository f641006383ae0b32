// Writes the host's G-buffer, as MyrGBuffer describes it.
#ifndef MYRIAD_GBUFFER_GLSL
#define MYRIAD_GBUFFER_GLSL

#include "render/passes/shade/motion.glsl"
#include "render/shaders/shading.glsl"

layout(set = 0, binding = 8) uniform writeonly image2D surface_targets[kIdTarget];
layout(set = 0, binding = 9) uniform writeonly uimage2D id_target;

bool hasTarget(uint target) { return (view.targets & (1U << target)) != 0U; }

// A macro, because constant indices need no descriptor indexing.
#define WRITE_TARGET(target, position, value) \
  if (hasTarget(target)) imageStore(surface_targets[target], ivec2(position), value)

void writeTargets(uvec2 position, mat4 values, uvec2 ids) {
  WRITE_TARGET(kAlbedoTarget, position, values[0]);
  WRITE_TARGET(kNormalTarget, position, values[1]);
  WRITE_TARGET(kMaterialTarget, position, values[2]);
  WRITE_TARGET(kEmissiveTarget, position, values[3]);
  if (hasTarget(kIdTarget)) imageStore(id_target, ivec2(position), uvec4(ids, 0U, 0U));
}

void clearGBuffer(uvec2 position) {
  writeTargets(position, mat4(0.0), uvec2(0U));
  WRITE_TARGET(kMotionTarget, position, vec4(0.0));
}

void writeSurface(uvec2 position, Point point, MyrSurface surface, float unlit) {
  const uint instance = instanceOf(point.walker);
  writeTargets(
      position,
      mat4(surface.base_color * (1.0 - unlit), 1.0, 0.5 * surface.normal + 0.5, 1.0, surface.occlusion,
           surface.roughness, surface.metallic, 1.0, mix(surface.emissive, surface.base_color, unlit), 1.0),
      uvec2(loadExtras(instance).user_data, point.material - loadMesh(loadInstance(instance).mesh).first_material));
}

// `before` is where the pixel's point was a frame ago, relative to where the eye is now.
void writeMotion(uvec2 position, vec3 before) {
  const vec4 clip = view.before_from_relative * vec4(before, 1.0);
  const vec2 was = (0.5 * clip.xy / max(clip.w, 1.0e-6) + 0.5) * vec2(view.size);
  imageStore(surface_targets[kMotionTarget], ivec2(position), vec4(vec2(position) + 0.5 - view.jitter - was, 0.0, 0.0));
}

#endif
