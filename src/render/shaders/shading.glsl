// The material shaders, which both pipelines share: maps, then paint, then the host's own, then light.
#ifndef MYRIAD_SHADING_GLSL
#define MYRIAD_SHADING_GLSL

#include "render/light/lights.glsl"
#include "render/shaders/channels.glsl"
#include "render/shaders/paint.glsl"
#include "render/shaders/refs.glsl"
#include "render/shaders/screen_shade.glsl"

#ifdef MYR_HOST_MATERIAL
#include "render/shaders/host_material.glsl"
#endif

const bool kShines = hasAny(kSceneFeatures, kSceneShine);

// It can shade anything in the scene.
const uint kFullestShader = hasAny(kSceneFeatures, kScenePaint)
                                ? kPaintedShader
                                : (hasAny(kSceneFeatures, kSceneTextures) ? kTexturedShader : kPlainShader);

void applyMaps(inout Finish finish, Point point, Material material) {
  uint slot = point.material + mapOffset(material);
  // Many of a plant's leaves are seen edge on, and its impostor was baked with the most taps.
  const bool sharp = scene.anisotropy == 1.0 && speciesOf(loadExtras(instanceOf(point.ref))) != kNoRecord;
  for (uint roles = mapRoles(material); roles != 0U; roles &= roles - 1U) {
    const Map map = loadMap(slot++);
    const vec4 texel = sampleMap(map, uvsWith(point, map.uv_set), sharp);
    const uint role = uint(findLSB(roles));
    if (role == kBaseColorRole) finish.base_color *= texel;
    if (role == kNormalRole) {
      finish.normal = bendNormal(point, texel.xyz, map.strength);
      finish.variance += lostVariance(map, texel);
    }
    if (role == kMetallicRoughnessRole) {
      finish.roughness *= texel.g;
      finish.metallic *= texel.b;
    }
    if (role == kOcclusionRole) finish.occlusion = mix(1.0, texel.r, map.strength);
    if (role == kEmissiveRole) finish.emissive *= texel.rgb;
  }
}

// A G-buffer has one layer, so lacquer shows there as its roughness.
void flattenLacquer(inout Finish finish) {
  if (kHasFinishes && hasAny(kViewFeatures, kViewUnlit))
    finish.roughness = mix(finish.roughness, lacquerRoughness(finish.topcoat), finish.topcoat.lacquer);
}

Finish finishAt(uint shader, Point point) {
  const Material material = loadMaterial(point.material);
  Finish finish = plainFinish(material.base_color * point.color, point.normal, material.metallic, material.roughness);
  finish.emissive = material.emissive;
  finish.unlit = isUnlit(material) ? 1.0 : 0.0;
  finish.variance = point.lost_normals * point.lost_normals;
  if (shader >= kTexturedShader) applyMaps(finish, point, material);
  if (shader >= kTexturedShader && kHasLobes && hasLobes(material)) finish.lobes = lobesSlot(point.material, material);
  if (shader >= kPaintedShader) applyPaint(finish, point, material);
  flattenLacquer(finish);
  if (kShines) finish.roughness = widened(finish.roughness, finish.variance);
  return finish;
}

void paintImpostor(inout Finish finish, Point point) {
  if (kFullestShader != kPaintedShader) return;
  applyPaint(finish, point, loadMaterial(point.material));
  flattenLacquer(finish);
}

// For what is opaque. A map of occlusion has much of what the screen shows already, so the darker of the two counts.
Finish underScreenShade(Finish finish, uvec2 position) {
  if (!hasAny(kViewFeatures, kViewScreenShade) || draw.screen_shade == Address(0U)) return finish;
  const vec2 shade = loadScreenShade(kSmoothPlane, position);
  finish.occlusion = min(finish.occlusion, shade.x);
  finish.sunlit = shade.y;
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

// A point, once it is lit.
struct Lit {
  vec4 light;        // linear and exposed, and the brightness of what is unlit; see output.glsl
  vec3 transmitted;  // the share of the light behind it that comes through its surface
  Volume volume;
};

// How far a surface curves within a pixel counts as roughness too: Tokuyoshi and Kaplanyan, "Improved Geometric
// Specular Antialiasing" (2019).
void widenByCurvature(inout MyrSurface surface, inout LobesAt lobes, Point point) {
  const float variance = min(0.5 * point.spread, 0.18);
  surface.roughness = widened(surface.roughness, variance);
  lobes.factors.clearcoat_roughness = widened(lobes.factors.clearcoat_roughness, variance + lobes.coat_variance);
}

Lit light(Point point, MyrSurface surface, Finish finish) {
  const vec3 to_eye = isOrthographic() ? -view.eye.forward : -normalize(point.relative);
  LobesAt lobes = lobesAt(point, finish, surface.normal, to_eye);
  if (hasAny(kViewFeatures, kViewChannels)) return Lit(showChannel(surface, lobes), vec3(0.0), lobes.volume);
  if (kShines) widenByCurvature(surface, lobes, point);

  const Instance instance = loadRef(point.ref);
  const Receiver receiver = receiverAt(point, instance);
  const vec3 sun_color = draw.look.lighting.sun_color.rgb;
  float sunlit = finish.sunlit;
  if (kHasShadows && sun_color != vec3(0.0) &&
      (kHasLobes || dot(surface.normal, draw.look.lighting.sun_direction) > 0.0))
    sunlit = min(sunlit, sunlitAt(receiver, instance));
  const Brdf brdf = makeBrdf(surface, lobes, to_eye);
  vec3 lit = reflectLight(brdf, draw.look.lighting.sun_direction) * sun_color * sunlit +
             reflectSurroundings(brdf) * surface.occlusion + surface.emissive * (1.0 - brdf.coat_albedo);
  if (hasAny(kSceneFeatures, kSceneLights) && scene.light_node_count > 0U) lit += reflectLights(brdf, receiver);
  const vec3 shown = min(surface.base_color, 1.0);
  return Lit(vec4(mix(min(lit * draw.look.lighting.gain, kLargestHalf), shown, finish.unlit),
                  finish.unlit * brightnessOf(shown)),
             brdf.transmitted, lobes.volume);
}

// `pixel` is a place in the view.
vec4 lightOpaque(Point point, Finish finish, vec2 pixel) {
  finish = underScreenShade(finish, pixelAt(pixel));
  return light(point, surfaceAt(point, finish, pixel), finish).light;
}

#endif
