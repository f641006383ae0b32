// Tests in a ray's own space, where it runs from the origin along +Z. Points are taken there once each, and an edge's
// test then only changes sign from one of its triangles to the other, so no ray slips between them: Woop, Benthin and
// Wald, "Watertight Ray/Triangle Intersection" (2013).
#ifndef MYRIAD_RAY_SPACE_GLSL
#define MYRIAD_RAY_SPACE_GLSL

#include "layout/rays.h"
#include "render/scene/scene.glsl"
#include "render/shaders/affine.glsl"

const float kMiss = kInfiniteError;

// Its columns are the space's axes in the world.
mat3 rayAxes(QueryRay ray) {
  const vec3 right = normalize(cross(ray.direction, abs(ray.direction.y) < 0.7 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
  return mat3(right, cross(ray.direction, right), ray.direction);
}

Affine rayFromGrid(QueryRay ray, Instance instance) {
  const mat3 axes = rayAxes(ray);
  const mat3 rows = mat3(instance.row_x.xyz, instance.row_y.xyz, instance.row_z.xyz) * axes;
  const vec3 moved = relativeTranslation(instance, Eye(ray.origin, 0.0, ray.origin_rest, 0.0, vec3(0.0), 0.0)) * axes;
  return Affine(vec4(rows[0], moved.x), vec4(rows[1], moved.y), vec4(rows[2], moved.z));
}

// At most how far the ray goes before it is within three slabs at once; or kMiss. Along its normal, each slab's middle
// is `offsets` from the origin, and the ray moves by `speeds` a metre. A slab that has no normal holds everything.
float enterSlabs(vec3 offsets, vec3 half_widths, vec3 speeds) {
  const vec3 ahead = mix(offsets, -offsets, lessThan(speeds, vec3(0.0)));
  const vec3 slowness = 1.0 / max(abs(speeds), 1.0e-20);
  const vec3 reach = half_widths + 2.0e-6 * abs(offsets) + 1.0e-10;
  const vec3 entries = (ahead - reach) * slowness;
  const vec3 exits = (ahead + reach) * slowness;
  const float entry = max(max(entries.x, entries.y), max(entries.z, 0.0));
  return entry <= min(min(exits.x, exits.y), exits.z) ? min(entry, kMiss) : kMiss;
}

float enterBox(Affine ray_from_grid, vec3 center, vec3 half_size) {
  const mat3 axes = transpose(rowsOf(ray_from_grid));
  const vec3 lengths = vec3(length(axes[0]), length(axes[1]), length(axes[2]));
  const vec3 scales = 1.0 / max(lengths, 1.0e-30);
  const mat3 ways = mat3(axes[0] * scales.x, axes[1] * scales.y, axes[2] * scales.z);
  const mat3 normals = mat3(cross(ways[1], ways[2]), cross(ways[2], ways[0]), cross(ways[0], ways[1]));
  const vec3 middle = apply(ray_from_grid, center);
  const vec3 reach = (half_size + 0.5) * lengths;
  const float slack = 2.0e-6 * dot(abs(middle) + reach, vec3(1.0));
  return half_size.x < 0.0
             ? kMiss
             : enterSlabs(middle * normals, abs(dot(ways[0], normals[0])) * reach + slack, transpose(normals)[2]);
}

float enterBox(QueryRay ray, TreeBox box) {
  const vec3 middle = 0.5 * (box.least + box.most) - ray.origin;
  const vec3 reach = 0.5 * (box.most - box.least) + 2.0e-7 * abs(ray.origin) + 2.0e-6 * dot(abs(middle), vec3(1.0));
  return box.least.x > box.most.x ? kMiss : enterSlabs(middle, reach, ray.direction);
}

// The weights of a triangle's corners where the ray meets it, and how far it has gone by then; or kMiss.
vec4 meetTriangle(mat3 corners) {
  const mat3 rows = transpose(corners);
  precise vec3 areas = rows[0].yzx * rows[1].zxy - rows[1].yzx * rows[0].zxy;
  const float sum = areas.x + areas.y + areas.z;
  const bool inside = all(greaterThanEqual(areas, vec3(0.0))) || all(lessThanEqual(areas, vec3(0.0)));
  const vec3 weights = areas / sum;
  const float range = dot(weights, rows[2]);
  return vec4(weights, inside && sum != 0.0 && range >= 0.0 ? range : kMiss);
}

#endif
