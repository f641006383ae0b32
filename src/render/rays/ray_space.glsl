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

// At most how far the ray goes before it enters a box with this centre and these half axes; or kMiss.
float enterBox(vec3 center, mat3 axes) {
  const mat3 rows = transpose(axes);
  const vec3 spans = abs(cross(rows[0], rows[1]));
  const vec3 slack = 2.0e-6 * dot(abs(center), vec3(1.0)) * (abs(rows[0]) + abs(rows[1]));
  const float depth = dot(abs(rows[2]), vec3(1.0)) + 1.0e-6 * abs(center.z);
  const bool meets = all(lessThanEqual(abs(center.x * rows[1] - center.y * rows[0]), spans.yzx + spans.zxy + slack));
  return meets && center.z + depth >= 0.0 ? max(center.z - depth, 0.0) : kMiss;
}

float enterBox(Affine ray_from_grid, vec3 center, vec3 half_size) {
  const vec3 reach = half_size + 0.5;
  const mat3 rows = matrixCompMult(rowsOf(ray_from_grid), mat3(reach, reach, reach));
  return half_size.x < 0.0 ? kMiss : enterBox(apply(ray_from_grid, center), transpose(rows));
}

float enterBox(QueryRay ray, TreeBox box) {
  const mat3 to_ray = transpose(rayAxes(ray));
  const vec3 reach = 0.5 * (box.most - box.least) + 2.0e-7 * abs(ray.origin);
  return box.least.x > box.most.x ? kMiss
                                  : enterBox(to_ray * (0.5 * (box.least + box.most) - ray.origin),
                                             mat3(to_ray[0] * reach.x, to_ray[1] * reach.y, to_ray[2] * reach.z));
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
