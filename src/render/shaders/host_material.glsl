// Calls the host's material shader, in the terms of myriad/shaders/material.glsl.
#ifndef MYRIAD_HOST_MATERIAL_GLSL
#define MYRIAD_HOST_MATERIAL_GLSL

#include "layout/changes.h"
#include "render/shaders/point.glsl"

layout(buffer_reference, std430) restrict readonly buffer Grids { GridChange at[]; };

// The renderer knows a module's revision by this id. It is never set, and is used only so that optimisers keep it.
layout(constant_id = kShaderRevision) const uint kRevisionMark = 0U;

void applyHostMaterial(inout MyrSurface surface, Point point, Instance instance, vec2 pixel) {
  const GridChange grid = Grids(scene.grids).at[instance.mesh];
  const mat3 rows = rowsOf(instance);
  const vec3 tangent = point.tangent.xyz * rows;
  const float handedness = sign(point.tangent.w) * (isMirrored(instance) ? -1.0 : 1.0);
  const mat3 place = point.at_rest * grid.step;
  const Uvs uvs = point.uvs;
  myrMaterial(
      MyrPoint(point.relative, carryNormal(rows, point.normal * point.side),
               vec4(tangent * inversesqrt(max(dot(tangent, tangent), 1.0e-30)), handedness), point.color, uvs.at.xy,
               uvs.dx.xy, uvs.dy.xy, uvs.at.zw, uvs.dx.zw, uvs.dy.zw, grid.origin + place[0], place[1], place[2],
               normalize(point.rest_normal) * point.side, transpose(rows) * (instance.scale / grid.step), pixel,
               point.material - loadMesh(instance.mesh).first_material, loadExtras(instanceOf(point.ref)).user_data),
      surface);
  surface.occlusion += float(kRevisionMark);
}

#endif
