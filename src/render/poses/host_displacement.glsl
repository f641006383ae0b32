// Moves a vertex by the host's myrDisplacement, on its mesh's grid.
#ifndef MYRIAD_HOST_DISPLACEMENT_GLSL
#define MYRIAD_HOST_DISPLACEMENT_GLSL

#include "layout/rigs.h"
#include "render/instance_tables/instance_tables.glsl"
#include "render/motion/past.glsl"

// All but its place.
MyrVertex describeVertex(Displacement displacement, GridChange grid) {
  const uint index = displacement.instance;
  const Instance instance = displacement.when == kBefore ? loadPastInstance(index) : loadInstance(index);
  const mat3 linear = transpose(mat3(instance.row_x.xyz, instance.row_y.xyz, instance.row_z.xyz)) / grid.step;
  // A bound instance's translation leaves out its grid's origin.
  const vec3 origin = vec3(instance.row_x.w, instance.row_y.w, instance.row_z.w) -
                      (loadExtras(index).rig == kNoRig ? linear * grid.origin : vec3(0.0));
  const Values values = loadValues(index, displacement.when);
  return MyrVertex(vec3(0.0), linear, origin, loadExtras(index).user_data, vec4[](values.first, values.second),
                   displacement.when == kBefore);
}

vec3 displacementAt(MyrVertex vertex, GridChange grid, vec3 position, float reach) {
  vertex.mesh_position = fma(position, vec3(grid.step), grid.origin);
  const vec3 steps = myrDisplacement(vertex) / grid.step;
  const float distance = length(steps);
  // Put this way round, what is not finite stays where it is.
  return distance < kInfiniteError ? steps * min(reach / max(distance, 1.0e-30), 1.0) : vec3(0.0);
}

// The normal and the tangent follow the surface, which is found by moving two more points beside the vertex.
void displace(Displacement displacement, inout vec3 position, inout vec3 normal, inout vec3 tangent) {
  const uint mesh = loadInstance(displacement.instance).mesh;
  const GridChange grid = loadGrid(mesh);
  const MyrVertex vertex = describeVertex(displacement, grid);
  const vec3 moved = displacementAt(vertex, grid, position, displacement.reach);

  const vec3 aside = cross(normal, abs(normal.x) < abs(normal.y) ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 1.0, 0.0));
  const vec3 across = aside * inversesqrt(max(dot(aside, aside), 1.0e-30));
  const mat2x3 at_rest = mat2x3(across, cross(normal, across));
  // A bound may be far larger than the waves, but those fit on the mesh.
  const float stride = max(min(displacement.reach, loadNode(loadMesh(mesh).root).sphere.w) / 32.0, 1.0);
  mat2x3 bent = at_rest;
  for (uint i = 0U; i < 2U; ++i)
    bent[i] += (displacementAt(vertex, grid, position + stride * at_rest[i], displacement.reach) - moved) / stride;
  const vec3 bent_normal = cross(bent[0], bent[1]);
  const vec3 bent_tangent = bent * (tangent * at_rest);
  normal = bent_normal * inversesqrt(max(dot(bent_normal, bent_normal), 1.0e-30));
  tangent = bent_tangent * inversesqrt(max(dot(bent_tangent, bent_tangent), 1.0e-30));
  position += moved;
}

#endif
