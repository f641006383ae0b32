// The colour of a fragment of a mesh.
#include "frame.glsl"
#include "material.glsl"
#include "myriad/shaders/debug_colors.glsl"
#include "myriad/shaders/shadows.glsl"

mat4 myrCascadeClipFromRelative(uint cascade) { return clip_from_relative[cascade]; }

float myrCascadeDepth(uint cascade, ivec2 texel) {
  return texelFetch(shadow_depths, texel + ivec2(0, cascade * shadow_size), 0).x;
}

vec3 toWorld(vec3 normal) { return normalize(world_from_mesh_normal * (gl_FrontFacing ? normal : -normal)); }

vec3 mappedNormal() {
  const float strength = material.maps[1].strength;
  const vec3 bent = (2.0 * sampleMap(material.maps[1], images[1]).xyz - 1.0) * vec3(strength, strength, 1.0);
  if (strength == 0.0 || mesh_tangent.w == 0.0) return mesh_normal;
  return bent.x * mesh_tangent.xyz + bent.y * sign(mesh_tangent.w) * cross(mesh_normal, mesh_tangent.xyz) +
         bent.z * mesh_normal;
}

float sunlit(float depth) {
  if (shadow_size == 0U) return 1.0;
  const float pixel = 2.0 * length(down) * float(supersampling) / size.y * (orthographic != 0U ? 1.0 : depth);
  const MyrShadows shadows = MyrShadows(cascade_depths, cascade_texels, lights[0].xyz, float(shadow_size), pixel_error);
  return myrSunlit(shadows, relative, depth, toWorld(mesh_normal), pixel_error * pixel);
}

// Whether its colour is shown as it is, with no light and no tone mapping.
bool isUnlit() { return mode != kShadedMode || material.unlit != 0U; }

// Linear light, times the exposure.
vec3 shade(vec3 base_color) {
  const vec3 to_eye = -rayDirection(gl_FragCoord.xy);
  const float depth = dot(relative, forward);
  if (mode != kShadedMode) {
    const vec3 color = mode == kMaterialMode ? myrIdColor(material.index) : myrDistanceColor(depth);
    return myrSrgbToLinear(myrShadeFlat(color, toWorld(mesh_normal), to_eye));
  }
  if (material.unlit != 0U) return min(base_color, 1.0);
  const vec4 finish = sampleMap(material.maps[2], images[2]);
  const MyrSurface surface = MyrSurface(base_color, material.metallic * finish.b,
                                        material.emissive * sampleMap(material.maps[4], images[4]).rgb,
                                        material.roughness * finish.g, toWorld(mappedNormal()),
                                        mix(1.0, sampleMap(material.maps[3], images[3]).r, material.maps[3].strength));
  return min(gain * myrLight(frameLighting(), surface, to_eye, sunlit(depth)), 65504.0);
}

// The alpha from which a surface hides what is behind it.
float solidAlpha() {
  if (material.alpha_cutoff >= 0.0) return material.alpha_cutoff;
  return mode == kShadedMode ? 0.99 : 1.0 / 512.0;
}
