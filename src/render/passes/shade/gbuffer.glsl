// Writes the host's G-buffer, as MyrGBuffer describes it.
#ifndef MYRIAD_GBUFFER_GLSL
#define MYRIAD_GBUFFER_GLSL

#include "render/motion/motion.glsl"
#include "render/shaders/shading.glsl"
#include "render/shaders/targets.glsl"

// Of several samples, one stands for the pixel, so that nothing is mixed across an edge. It is the one that depth has.
bool isFirstSample(uvec2 position) { return (position & (draw.supersampling - 1U)) == uvec2(0U); }

ivec2 surfaceTexel(uvec2 position) { return targetTexel(position >> (draw.supersampling - 1U)); }

// A macro, because constant indices need no descriptor indexing.
#define WRITE_TARGET(target, position, value) \
  if (hasTarget(target)) imageStore(surface_targets[target], surfaceTexel(position), value)

void writeTargets(uvec2 position, mat4 values, uvec2 ids) {
  WRITE_TARGET(kAlbedoTarget, position, values[0]);
  WRITE_TARGET(kNormalTarget, position, values[1]);
  WRITE_TARGET(kMaterialTarget, position, values[2]);
  WRITE_TARGET(kEmissiveTarget, position, values[3]);
  if (hasTarget(kIdTarget)) imageStore(id_target, surfaceTexel(position), uvec4(ids, 0U, 0U));
}

void clearGBuffer(uvec2 position) {
  writeTargets(position, mat4(0.0), uvec2(0U));
  WRITE_TARGET(kMotionTarget, position, vec4(0.0));
}

void writeSurface(uvec2 position, Point point, MyrSurface surface, float unlit) {
  const uint instance = instanceOf(point.ref);
  writeTargets(position,
               mat4(surface.base_color * (1.0 - unlit), 1.0, 0.5 * surface.normal + 0.5, 1.0, surface.occlusion,
                    surface.roughness, surface.metallic, 1.0, mix(surface.emissive, surface.base_color, unlit), 1.0),
               uvec2(loadExtras(instance).user_data, point.material - firstMaterialOf(point.ref)));
}

// `before` is where the pixel's point was a frame ago, relative to where the eye is now.
void writeMotion(uvec2 position, vec3 before) {
  imageStore(surface_targets[kMotionTarget], surfaceTexel(position),
             vec4(pixelsMoved(position, vec4(before, 1.0)), 0.0, 0.0));
}

#endif
