// Precise arithmetic on pairs of numbers, a workgroup each, for the CPU to compare.
#version 460

#include "render/shaders/vertices.glsl"

layout(local_size_x = 1) in;

layout(buffer_reference, std430) buffer Rows { vec4 at[]; };

void main() {
  Rows rows = Rows(scene.records);
  const vec2 given = rows.at[gl_WorkGroupID.x].xy;
  precise vec2 moved = given + given.yx * 3.0;
  precise vec4 results = vec4(given.x - given.y, given.x * given.y, moved.x, (given.x + given.y) - given.x);
  rows.at[gl_WorkGroupID.x] = results;
}
