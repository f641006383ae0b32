// The surface that an impostor shows at a pixel. Its atlas has had the material applied, but no paint.
#ifndef MYRIAD_IMPOSTOR_POINT_GLSL
#define MYRIAD_IMPOSTOR_POINT_GLSL

#include "render/plants/impostors.glsl"
#include "render/shaders/point.glsl"

Point impostorPoint(uint ref, Glimpse seen, vec3 relative, out Finish finish) {
  const Impostor impostor = loadImpostor(speciesOf(loadExtras(instanceOf(ref))));
  const vec4 color = fetchTexel(impostor.color_texture, seen.texel);
  const vec3 normal = normalize(unfoldNormal(seen.shape.xy - kImpostorNormalBias));
  finish = plainFinish(vec4(color.rgb, 1.0), normal, impostor.metallic, seen.shape.w / 255.0);
  finish.occlusion = color.a;
  mat3 at_rest = mat3(seen.point, seen.across[0], seen.across[1]) * impostor.sphere.w;
  at_rest[0] += impostor.sphere.xyz;
  const uint material = impostor.material + uint(seen.shape.w) % max(impostor.material_count, 1U);
  return Point(normal, 0.0, 0.0, vec4(0.0), vec4(1.0), Uvs(vec4(0.0), vec4(0.0), vec4(0.0)),
               MoreUvsAt(MoreUvs(0U, 0U, 0U), uvec3(0U), mat3x2(0.0)), at_rest, normal, relative, vec3(0.0), 0.0, 1.0,
               ref, loadMesh(loadInstance(instanceOf(ref)).mesh).first_material + material);
}

#endif
