// A material of a host's that shows what it is given, as light. The instance's user data picks what.
#version 460

#include "myriad/shaders/material.glsl"

layout(set = 1, binding = 0) uniform ProbeBlock { float probe_blue; };

void myrMaterial(MyrPoint point, inout MyrSurface surface) {
  surface.emissive = point.user_data == 0U ? point.mesh_position : vec3(point.uv.x, 50.0 * point.uv_dy.y, probe_blue);
}
