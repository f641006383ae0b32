// The material shaders, which both pipelines share: maps, then paint, then the host's own, then light.
#ifndef MYRIAD_SHADING_GLSL
#define MYRIAD_SHADING_GLSL

#include "render/shaders/paint.glsl"
#include "render/shaders/refs.glsl"
#include "render/shadows/sunlight.glsl"

#ifdef MYR_HOST_MATERIAL
#include "render/shaders/host_material.glsl"
#endif

// It can shade anything in the scene.
const uint kFullestShader = hasAny(kSceneFeatures, kScenePaint)
                                ? kPaintedShader
                                : (hasAny(kSceneFeatures, kSceneTextures) ? kTexturedShader : kPlainShader);

vec3 bendNormal(Point point, vec3 texel, float strength) {
  if (point.tangent.w == 0.0) return point.normal;
  const vec3 bitangent = cross(point.normal, point.tangent.xyz) * sign(point.tangent.w);
  return mat3(point.tangent.xyz * strength, bitangent * strength, point.normal) * (2.0 * texel - 1.0);
}

void applyMaps(inout Finish finish, Point point, Material material) {
  uint slot = point.material + mapOffset(material);
  for (uint roles = mapRoles(material); roles != 0U; roles &= roles - 1U) {
    const Map map = loadMap(slot++);
    const vec4 texel = sampleMap(map, uvsWith(point, map.uv_set));
    const uint role = uint(findLSB(roles));
    if (role == kBaseColorRole) finish.base_color *= texel;
    if (role == kNormalRole) finish.normal = bendNormal(point, texel.xyz, map.strength);
    if (role == kMetallicRoughnessRole) {
      finish.roughness *= texel.g;
      finish.metallic *= texel.b;
    }
    if (role == kOcclusionRole) finish.occlusion = mix(1.0, texel.r, map.strength);
    if (role == kEmissiveRole) finish.emissive *= texel.rgb;
  }
}

Finish finishAt(uint shader, Point point) {
  const Material material = loadMaterial(point.material);
  Finish finish = Finish(material.base_color * point.color, material.emissive, point.normal, material.metallic,
                         material.roughness, 1.0, isUnlit(material) ? 1.0 : 0.0);
  if (shader >= kTexturedShader) applyMaps(finish, point, material);
  if (shader >= kPaintedShader) applyPaint(finish, point, material);

  return finish;
}

MyrSurface surfaceAt(Point point, Finish finish, vec2 pixel) {
  const Instance instance = loadRef(point.ref);
  MyrSurface surface = MyrSurface(finish.base_color.rgb, finish.metallic, finish.emissive, finish.roughness,
                                  carryNormal(rowsOf(instance), finish.normal * point.side), finish.occlusion);
#ifdef MYR_HOST_MATERIAL
  applyHostMaterial(surface, point, pixel);
#endif
  return surface;
}

// Linear and exposed, and the brightness of what is unlit; see output.glsl.
vec4 light(Point point, MyrSurface surface, float unlit) {
  const Instance instance = loadRef(point.ref);
  float sunlit = 1.0;
  if (hasAny(kViewFeatures, kViewShadows) && dot(surface.normal, draw.look.lighting.sun_direction) > 0.0) {
    sunlit = sunlitAt(point.relative, carryNormal(rowsOf(instance), point.normal * point.side), instance);
  }
  const vec3 to_eye = isOrthographic() ? -view.eye.forward : -normalize(point.relative);
  const vec3 lit = myrLight(viewLighting(), surface, to_eye, sunlit);
  const vec3 shown = min(surface.base_color, 1.0);
  return vec4(mix(lit * draw.look.lighting.gain, shown, unlit), unlit * brightnessOf(shown));
}

vec4 light(Point point, Finish finish, vec2 pixel) {
  return light(point, surfaceAt(point, finish, pixel), finish.unlit);
}

#endif
