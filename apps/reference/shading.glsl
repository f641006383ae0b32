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

// How far the normal turns within a pixel counts as roughness: Tokuyoshi and Kaplanyan, "Improved Geometric Specular
// Antialiasing" (2019).
float widenedByCurvature(float roughness) {
  if (material.widens == 0U) return roughness;
  const vec3 across = dFdx(mesh_normal);
  const vec3 along = dFdy(mesh_normal);
  const float spread = (dot(across, across) + dot(along, along)) / max(dot(mesh_normal, mesh_normal), 1.0e-12);
  return sqrt(sqrt(min(roughness * roughness * roughness * roughness + min(0.5 * spread, 0.18), 1.0)));
}

// The part of a surface's light that has been inside it, which is all that its colour adds where it is not metal.
vec3 diffuseLight(MyrLighting lighting, MyrSurface surface, vec3 to_eye, float sun) {
  const float share = 1.0 - surface.metallic;
  surface.metallic = 0.0;
  surface.emissive = vec3(0.0);
  const vec3 whole = myrLight(lighting, surface, to_eye, sun);
  surface.base_color = vec3(0.0);
  return share * (whole - myrLight(lighting, surface, to_eye, sun));
}

struct Shaded {
  vec3 light;        // linear, times the exposure
  vec3 transmitted;  // the share of the light behind it that comes through its surface
};

// Glass passes on the light that another surface would scatter.
Shaded shade(vec3 base_color) {
  const vec3 to_eye = -rayDirection(gl_FragCoord.xy);
  const float depth = dot(relative, forward);
  if (mode != kShadedMode) {
    const vec3 color = mode == kMaterialMode ? myrIdColor(material.index) : myrDistanceColor(depth);
    return Shaded(myrSrgbToLinear(myrShadeFlat(color, toWorld(mesh_normal), to_eye)), vec3(0.0));
  }
  if (material.unlit != 0U) return Shaded(min(base_color, 1.0), vec3(0.0));
  const vec4 finish = sampleMap(material.maps[2], images[2]);
  MyrSurface surface = MyrSurface(base_color, material.metallic * finish.b,
                                  material.emissive * sampleMap(material.maps[4], images[4]).rgb,
                                  widenedByCurvature(material.roughness * finish.g), toWorld(mappedNormal()),
                                  mix(1.0, sampleMap(material.maps[3], images[3]).r, material.maps[3].strength));
  const float sun = sunlit(depth);
  Shaded shaded = Shaded(myrLight(frameLighting(), surface, to_eye, sun), vec3(0.0));
  if (material.transmission > 0.0) {
    const float share = transmission();
    shaded.light = max(shaded.light - share * diffuseLight(frameLighting(), surface, to_eye, sun), 0.0);
    const MyrLighting even = MyrLighting(lights[0].xyz, vec3(0.0), vec3(1.0), vec3(1.0), vec3(1.0));
    surface.occlusion = 1.0;
    shaded.transmitted = min(share * diffuseLight(even, surface, to_eye, 0.0), 1.0);
  }
  return Shaded(min(gain * shaded.light, 65504.0), shaded.transmitted);
}

// Whether a surface with this alpha hides what is behind it.
bool isSolid(float alpha) { return mode == kShadedMode ? opacity(alpha) >= 0.99 : coverage(alpha) >= 1.0 / 512.0; }
