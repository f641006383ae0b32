// What glTF's extensions add to a material at a point, with their maps applied.
#ifndef MYRIAD_LOBES_GLSL
#define MYRIAD_LOBES_GLSL

#include "render/shaders/point.glsl"
#include "render/shaders/refs.glsl"

layout(buffer_reference, std430) restrict readonly buffer AllLobes { Lobes at[]; };
layout(buffer_reference, std430) restrict readonly buffer Films { Film at[]; };

const bool kHasLobes = hasAny(kSceneFeatures, kSceneLobes);

// Directions are in the world.
struct LobesAt {
  Lobes factors;
  vec3 coat_normal;
  vec3 along;  // in which anisotropy stretches a highlight; not of unit length
  float iridescence;
  float film_ior;
  float film_thickness;
};

// `slot` is 0 for a material that has none.
LobesAt lobesAt(Point point, uint slot) {
  LobesAt at = LobesAt(Lobes(vec3(0.04), 1.0, vec3(0.0), 0.0, 0.0, 0.0, 0.0, 0.0), vec3(0.0), vec3(0.0), 0.0, 1.0, 0.0);
  if (!kHasLobes || slot == 0U) return at;
  const Film film = Films(scene.pool).at[slot + 1U];
  at = LobesAt(AllLobes(scene.pool).at[slot], point.normal, vec3(1.0, 0.0, 0.0), film.iridescence, film.ior,
               film.thickness.y);
  slot += 2U;
  for (uint roles = film.roles; roles != 0U; roles &= roles - 1U) {
    const Map map = loadMap(slot++);
    const vec4 texel = sampleMap(map, uvsWith(point, map.uv_set));
    const uint role = uint(findLSB(roles));
    if (role == kClearcoatRole) at.factors.clearcoat *= texel.r;
    if (role == kClearcoatRoughnessRole) at.factors.clearcoat_roughness *= texel.g;
    if (role == kClearcoatNormalRole) at.coat_normal = bendNormal(point, texel.xyz, map.strength);
    if (role == kSheenColorRole) at.factors.sheen_color *= texel.rgb;
    if (role == kSheenRoughnessRole) at.factors.sheen_roughness *= texel.a;
    if (role == kSpecularRole) at.factors.specular *= texel.a;
    if (role == kSpecularColorRole) at.factors.dielectric *= texel.rgb;
    if (role == kAnisotropyRole) {
      at.along.xy = 2.0 * texel.rg - 1.0;
      at.factors.anisotropy *= texel.b;
    }
    if (role == kIridescenceRole) at.iridescence *= texel.r;
    if (role == kFilmThicknessRole) at.film_thickness = mix(film.thickness.x, film.thickness.y, texel.g);
  }
  at.factors.dielectric = min(at.factors.dielectric, 1.0);

  const mat3 rows = rowsOf(loadRef(point.ref));
  const vec2 turn = vec2(cos(at.factors.anisotropy_rotation), sin(at.factors.anisotropy_rotation));
  const mat2x3 tangents =
      mat2x3(point.tangent.xyz, cross(normalize(point.normal), point.tangent.xyz) * sign(point.tangent.w));
  at.along = (tangents * (mat2(turn, -turn.y, turn.x) * at.along.xy)) * rows;
  at.coat_normal = carryNormal(rows, at.coat_normal * point.side);
  return at;
}

#endif
