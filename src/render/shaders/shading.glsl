// The material shaders, which both pipelines share: maps, then paint, then the host's own, then light.
#ifndef MYRIAD_SHADING_GLSL
#define MYRIAD_SHADING_GLSL

#include "render/light/lights.glsl"
#include "render/shaders/paint.glsl"
#include "render/shaders/refs.glsl"

#ifdef MYR_HOST_MATERIAL
#include "render/shaders/host_material.glsl"
#endif

// It can shade anything in the scene.
const uint kFullestShader = hasAny(kSceneFeatures, kScenePaint)
                                ? kPaintedShader
                                : (hasAny(kSceneFeatures, kSceneTextures) ? kTexturedShader : kPlainShader);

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
                         material.roughness, 1.0, isUnlit(material) ? 1.0 : 0.0, 0U);
  if (shader >= kTexturedShader) applyMaps(finish, point, material);
  if (shader >= kTexturedShader && kHasLobes && hasLobes(material))
    finish.lobes = point.material + mapOffset(material) + uint(bitCount(mapRoles(material)));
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
vec4 light(Point point, MyrSurface surface, Finish finish) {
  const Instance instance = loadRef(point.ref);
  float sunlit = 1.0;
  if (hasAny(kViewFeatures, kViewShadows) &&
      (kHasLobes || dot(surface.normal, draw.look.lighting.sun_direction) > 0.0)) {
    sunlit = sunlitAt(point.relative, carryNormal(rowsOf(instance), point.normal * point.side), instance);
  }
  const vec3 to_eye = isOrthographic() ? -view.eye.forward : -normalize(point.relative);
  const Brdf brdf = makeBrdf(surface, lobesAt(point, finish.lobes), to_eye);
  vec3 lit = reflectLight(brdf, draw.look.lighting.sun_direction) * draw.look.lighting.sun_color.rgb * sunlit +
             reflectSurroundings(brdf, point.spread) * surface.occlusion + surface.emissive * (1.0 - brdf.coat_albedo);
  if (hasAny(kSceneFeatures, kSceneLights) && scene.light_node_count > 0U) lit += reflectLights(brdf, point.relative);
  const vec3 shown = min(surface.base_color, 1.0);
  return vec4(mix(min(lit * draw.look.lighting.gain, kLargestHalf), shown, finish.unlit),
              finish.unlit * brightnessOf(shown));
}

vec4 light(Point point, Finish finish, vec2 pixel) { return light(point, surfaceAt(point, finish, pixel), finish); }

#endif
