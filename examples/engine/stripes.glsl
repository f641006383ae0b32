// A material shader: it gives a surface slanted stripes of white. One source serves both pipelines.
#version 460
#include <myriad/shaders/material.glsl>

void myrMaterial(MyrPoint point, inout MyrSurface surface) {
  const float wave = sin(12.0 * (point.mesh_position.x + point.mesh_position.y));
  surface.base_color = mix(surface.base_color, vec3(0.9), smoothstep(-0.3, 0.3, wave));
}
