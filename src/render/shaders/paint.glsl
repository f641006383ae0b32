// Paints an instance's livery over its material: each zone in turn, then each decal. Paint's textures hold colour
// that is already multiplied by its alpha.
#ifndef MYRIAD_PAINT_GLSL
#define MYRIAD_PAINT_GLSL

#include "render/shaders/finishes.glsl"
#include "render/shaders/liveries.glsl"

layout(buffer_reference, std430) restrict readonly buffer Zones { Zone at[]; };
layout(buffer_reference, std430) restrict readonly buffer Decals { Decal at[]; };

// What shows where paint has chipped off.
const vec3 kBareColor = vec3(0.5, 0.5, 0.52);
const float kBareRoughness = 0.42;

// `color` is already multiplied by `cover`.
void paintOver(inout Finish finish, vec3 color, vec2 metallic_roughness, float cover) {
  finish.base_color.rgb = finish.base_color.rgb * (1.0 - cover) + color;
  finish.metallic = mix(finish.metallic, metallic_roughness.x, cover);
  finish.roughness = mix(finish.roughness, metallic_roughness.y, cover);
  finish.unlit *= 1.0 - cover;
}

void paintZone(inout Finish finish, inout Effects effects, Zone zone, float cover, mat3 place, vec3 normal) {
  float bare = 0.0;
  if (zone.wear > 0.0) {
    const mat3 chips = place * zone.wear_frequency;
    bare = blotches(chips[0], pixelWidth(chips), zone.seed + 1U, vec4(zone.wear)).x;
  }
  const vec3 color = zoneColor(zone, place, normal);
  paintOver(finish, mix(color, kBareColor, bare) * cover,
            mix(underFinish(zone.finish.kind, zone.metallic, zone.roughness), vec2(1.0, kBareRoughness), bare), cover);
  addFinish(finish.topcoat, effects, zone.finish, color * cover, cover, 1.0 - bare, false);
}

float zoneCover(uint record, Material material, vec4 mask) {
  const uint key = Zones(scene.records).at[record].material;
  const uint channel = Zones(scene.records).at[record].mask_channel;
  if (key == kAnyMaterial ? isLayered(material) : key != material.key) return 0.0;
  return channel == 0U ? 1.0 : mask[channel - 1U];
}

void paintZones(inout Finish finish, inout Effects effects, Livery livery, Material material, Uvs uvs, mat3 place,
                vec3 normal) {
  const vec4 mask =
      livery.mask == kNoTexture ? vec4(0.0) : sampleRepeating(livery.mask, pickSet(uvs, livery.mask_uv_set));
  const uint end = livery.first_zone + livery.zone_count;
  // Nothing shows of what lies under a zone that covers the point wholly.
  uint first = end;
  while (first > livery.first_zone && zoneCover(--first, material, mask) < 1.0) {
  }
  for (uint record = first; record < end; ++record) {
    const float cover = zoneCover(record, material, mask);
    if (cover > 0.0) paintZone(finish, effects, Zones(scene.records).at[record], cover, place, normal);
  }
}

void paintDecal(inout Finish finish, inout Effects effects, Decal decal, mat3 place, vec3 normal) {
  place[0] -= decal.center;
  const mat3 boxed = transpose(mat3(decal.across, decal.down, decal.outward)) * place;
  const vec3 pixel = max(abs(boxed[1]) + abs(boxed[2]), 1.0e-6);
  const vec3 inside = max(min(boxed[0] + 0.5 * pixel, 0.5) - max(boxed[0] - 0.5 * pixel, -0.5), 0.0) / pixel;
  const float facing = smoothstep(0.05, 0.25, dot(normal, normalize(decal.outward)));
  const float cover = min(inside.x * inside.y * inside.z, 1.0) * facing * decal.color.a;
  if (cover <= 0.0) return;

  vec4 color = vec4(decal.color.rgb, 1.0) * cover;
  if (decal.texture_word != kNoTexture) {
    const Spot spot = Spot(boxed[0].xy + 0.5, boxed[1].xy, boxed[2].xy);
    color *= sampleTexture(decal.texture_word, spot, bvec2(false));
  }
  paintOver(finish, color.rgb, underFinish(decal.finish.kind, decal.metallic, decal.roughness), color.a);
  addFinish(finish.topcoat, effects, decal.finish, color.rgb, color.a, 1.0, true);
}

void paintDecals(inout Finish finish, inout Effects effects, Livery livery, mat3 place, vec3 normal) {
  const uint first = livery.first_zone + livery.zone_count;
  for (uint record = first; record < first + livery.decal_count; ++record) {
    const vec3 center = Decals(scene.records).at[record].center;
    const float reach = Decals(scene.records).at[record].reach;
    const vec3 flip = vec3(reach < 0.0 && center.x * place[0].x < 0.0 ? -1.0 : 1.0, 1.0, 1.0);
    const vec3 offset = place[0] * flip - center;
    if (dot(offset, offset) > abs(reach)) continue;
    paintDecal(finish, effects, Decals(scene.records).at[record], matrixCompMult(place, mat3(flip, flip, flip)),
               normal * flip);
  }
}

void applyPaint(inout Finish finish, Point point, Material material) {
  const uint record = paintJobOf(loadExtras(instanceOf(point.ref)));
  if (record == kNoRecord) return;
  const PaintJob job = PaintJobs(scene.records).at[record];
  const Livery livery = Liveries(scene.records).at[job.livery];
  const mat3 rows = mat3(job.row_x.xyz, job.row_y.xyz, job.row_z.xyz);
  mat3 place = transpose(rows) * point.at_rest;
  place[0] += vec3(job.row_x.w, job.row_y.w, job.row_z.w);
  const vec3 normal = carryNormal(rows / length(rows[0]), point.rest_normal * point.side);
  Effects effects = Effects(vec3(0.0), 0.0, 0.0);
  paintZones(finish, effects, livery, material, point.uvs, place, normal);
  paintDecals(finish, effects, livery, place, normal);
  applyFinishes(finish, effects, place, normal);
}

#endif
