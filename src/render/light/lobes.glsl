// What glTF's extensions, and the finishes of paint, add to a material at a point.
#ifndef MYRIAD_LOBES_GLSL
#define MYRIAD_LOBES_GLSL

#include "render/shaders/finishes.glsl"
#include "render/shaders/pixel_rays.glsl"
#include "render/shaders/refs.glsl"
#include "render/textures/alpha.glsl"

const bool kHasLobes = hasAny(kSceneFeatures, kSceneLobes);

const float kBrushedAnisotropy = 0.8;
const float kPearlIor = 1.45;
const float kPearlThickness = 340.0;

// What lies behind a surface that transmits.
struct Volume {
  float thickness;  // metres
  vec3 absorption;
  float ior;
  float dispersion;
};

// Directions are in the world.
struct LobesAt {
  Lobes factors;
  vec3 coat_normal;
  float coat_variance;  // of the normals that it has lost
  vec3 along;           // in which anisotropy stretches a highlight; not of unit length
  float iridescence;
  float film_ior;
  float film_thickness;
  float transmission;
  Volume volume;
};

// Leaves the coat's normal in the mesh's axes.
void applyMaterialLobes(inout LobesAt at, Point point, uint slot, Instance instance) {
  const FilmAndVolume more = loadFilmAndVolume(slot);
  at.factors = loadLobes(slot);
  at.iridescence = more.iridescence;
  at.film_ior = more.film_ior;
  at.film_thickness = more.film_thickness.y;
  at.transmission = kMayTransmit ? more.transmission : 0.0;
  at.volume = Volume(more.thickness * instance.scale / loadGrid(instance.mesh).step, more.absorption, more.ior,
                     more.dispersion);
  vec2 along = vec2(1.0, 0.0);
  slot = firstLobeMap(slot);
  for (uint roles = more.roles; roles != 0U; roles &= roles - 1U) {
    const Map map = loadMap(slot++);
    const vec4 texel = sampleMap(map, uvsWith(point, map.uv_set));
    const uint role = uint(findLSB(roles));
    if (role == kClearcoatRole) at.factors.clearcoat *= texel.r;
    if (role == kClearcoatRoughnessRole) at.factors.clearcoat_roughness *= texel.g;
    if (role == kClearcoatNormalRole) {
      at.coat_normal = bendNormal(point, texel.xyz, map.strength);
      at.coat_variance += lostVariance(map, texel);
    }
    if (role == kSheenColorRole) at.factors.sheen_color *= texel.rgb;
    if (role == kSheenRoughnessRole) at.factors.sheen_roughness *= texel.a;
    if (role == kSpecularRole) at.factors.specular *= texel.a;
    if (role == kSpecularColorRole) at.factors.dielectric *= texel.rgb;
    if (role == kAnisotropyRole) {
      along = 2.0 * texel.rg - 1.0;
      at.factors.anisotropy *= texel.b;
    }
    if (role == kIridescenceRole) at.iridescence *= texel.r;
    if (role == kFilmThicknessRole) at.film_thickness = mix(more.film_thickness.x, more.film_thickness.y, texel.g);
    if (role == kTransmissionRole) at.transmission *= texel.r;
    if (role == kThicknessRole) at.volume.thickness *= texel.g;
  }
  at.factors.dielectric = min(at.factors.dielectric, 1.0);

  const vec2 turn = vec2(cos(at.factors.anisotropy_rotation), sin(at.factors.anisotropy_rotation));
  const mat2x3 tangents =
      mat2x3(point.tangent.xyz, cross(normalize(point.normal), point.tangent.xyz) * sign(point.tangent.w));
  at.along = (tangents * (mat2(turn, -turn.y, turn.x) * along)) * rowsOf(instance);
}

// Where a material has a lobe too, the one with more of it has its way.
void applyTopcoat(inout LobesAt at, Finish finish, vec3 normal, vec3 to_eye) {
  const Topcoat coat = finish.topcoat;
  if (coat.lacquer > 0.0 && coat.lacquer >= at.factors.clearcoat) {
    at.factors.clearcoat = coat.lacquer;
    at.factors.clearcoat_roughness = lacquerRoughness(coat);
    at.coat_normal = coat.normal;
    at.coat_variance = finish.variance;
  }
  if (coat.pearl > 0.0 && coat.pearl >= at.iridescence) {
    at.iridescence = coat.pearl;
    at.film_ior = kPearlIor;
    at.film_thickness = kPearlThickness;
  }
  if (coat.brushed > 0.0) {
    // The grain is carried from the screen onto the surface, so it follows any pose.
    const vec3 stride = pixelStrides() * coat.grain;
    const vec3 across = cross(normal, stride * dot(normal, to_eye) - to_eye * dot(normal, stride));
    at.along = across * inversesqrt(max(dot(across, across), 1.0e-36));
    at.factors.anisotropy = kBrushedAnisotropy * coat.brushed;
  }
}

// `normal` is the surface's, in the world.
LobesAt lobesAt(Point point, Finish finish, vec3 normal, vec3 to_eye) {
  LobesAt at =
      LobesAt(Lobes(vec3(0.04), 1.0, vec3(0.0), 0.0, 0.0, 0.0, 0.0, 0.0), point.normal,
              point.lost_normals * point.lost_normals, vec3(0.0), 0.0, 1.0, 0.0, 0.0, Volume(0.0, vec3(0.0), 1.5, 0.0));
  if (!kHasLobes) return at;
  const Instance instance = loadRef(point.ref);
  if (finish.lobes != 0U) applyMaterialLobes(at, point, finish.lobes, instance);
  if (kHasFinishes) applyTopcoat(at, finish, normal, to_eye);
  at.coat_normal = carryNormal(rowsOf(instance), at.coat_normal * point.side);
  return at;
}

#endif
