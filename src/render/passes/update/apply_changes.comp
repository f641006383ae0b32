// A thread a change: writes it into the table of instances.
#version 460

#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require

#include "layout/changes.h"
#include "layout/lod.h"

layout(local_size_x = kChangeThreads) in;

layout(push_constant) uniform ArgumentBlock { ChangeArguments arguments; };

layout(buffer_reference, std430) writeonly buffer Instances { Instance at[]; };
layout(buffer_reference, std430) readonly buffer TransformChanges { TransformChange at[]; };
layout(buffer_reference, std430) readonly buffer StateChanges { StateChange at[]; };

// An upper bound on how much the transform lengthens any vector; see maxScale in core/math.h.
float maxScale(mat3 rows) {
  const mat3 gram = rows * transpose(rows);
  const vec3 sums = abs(gram[0]) + abs(gram[1]) + abs(gram[2]);
  return sqrt(max(sums.x, max(sums.y, sums.z)));
}

void applyTransform(TransformChange change) {
  Instances instances = Instances(arguments.instances);
  instances.at[change.instance].row_x = change.row_x;
  instances.at[change.instance].row_y = change.row_y;
  instances.at[change.instance].row_z = change.row_z;
  instances.at[change.instance].translation_rest = change.translation_rest;
  instances.at[change.instance].scale = maxScale(mat3(change.row_x.xyz, change.row_y.xyz, change.row_z.xyz));
}

void applyState(StateChange change) {
  Instances instances = Instances(arguments.instances);
  instances.at[change.instance].mesh = change.mesh;
  instances.at[change.instance].serial = change.serial;
  instances.at[change.instance].draw_distance = change.draw_distance;
  instances.at[change.instance].detail = change.detail;
}

void main() {
  const uint stride = gl_NumWorkGroups.x * kChangeThreads;
  for (uint i = gl_GlobalInvocationID.x; i < arguments.transform_count; i += stride) {
    applyTransform(TransformChanges(arguments.transforms).at[i]);
  }
  for (uint i = gl_GlobalInvocationID.x; i < arguments.state_count; i += stride) {
    applyState(StateChanges(arguments.states).at[i]);
  }
}
