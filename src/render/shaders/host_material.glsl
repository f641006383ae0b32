// Calls the host's material shader, in the terms of myriad/shaders/material.glsl.
#ifndef MYRIAD_HOST_MATERIAL_GLSL
#define MYRIAD_HOST_MATERIAL_GLSL

#include "render/instance_tables/instance_tables.glsl"
#include "render/shaders/host_marks.glsl"
#include "render/shaders/point.glsl"
#include "render/shaders/refs.glsl"

MyrPoint describePoint(Point point, vec2 pixel) {
  const Instance instance = loadRef(point.ref);
  const GridChange grid = loadGrid(instance.mesh);
  const mat3 rows = rowsOf(instance);
  const vec3 tangent = point.tangent.xyz * rows;
  const float handedness = sign(point.tangent.w) * (isMirrored(instance) ? -1.0 : 1.0);
  const mat3 place = point.at_rest * grid.step;
  const Uvs uvs = point.uvs;
  const Values values = loadValues(instanceOf(point.ref), kNow);
  return MyrPoint(point.relative, carryNormal(rows, point.normal * point.side),
                  vec4(tangent * inversesqrt(max(dot(tangent, tangent), 1.0e-30)), handedness), point.color, uvs.at.xy,
                  uvs.dx.xy, uvs.dy.xy, uvs.at.zw, uvs.dx.zw, uvs.dy.zw, grid.origin + place[0], place[1], place[2],
                  normalize(point.rest_normal) * point.side, transpose(rows) * (instance.scale / grid.step), pixel,
                  point.material - firstMaterialOf(point.ref), loadExtras(instanceOf(point.ref)).user_data,
                  vec4[](values.first, values.second));
}

void applyHostMaterial(inout MyrSurface surface, Point point, vec2 pixel) {
  myrMaterial(describePoint(point, pixel), surface);
  surface.occlusion += float(kHostMarks);
}

bool isCutOutByHost(Point point, vec2 pixel) {
#ifdef MYR_CUTS_OUT
  return myrCutsOut(describePoint(point, pixel));
#else
  return false;
#endif
}

#endif
