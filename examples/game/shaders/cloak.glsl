// The material of a mech that is cloaked, arriving or burning away. Rising bands of it are cut out, and their edges
// glow.
#version 460
#define MYR_CUTS_OUT
#include <myriad/shaders/material.glsl>

#include "mech_surface.glsl"

// How far into what is left the point lies, as a share of a band; negative where it is gone.
float my_margin(MyrPoint point) {
  const vec3 at = point.mesh_position;
  const float ripple = 0.35 * sin(3.0 * at.x) * sin(3.0 * at.z + at.y);
  return fract(0.9 * at.y + ripple - 0.8 * point.values[1].y) - point.values[1].x;
}

bool myrCutsOut(MyrPoint point) { return my_margin(point) < 0.0; }

void myrMaterial(MyrPoint point, inout MyrSurface surface) {
  my_dress(point, surface);
  surface.emissive += point.values[0].rgb * (1.0 - smoothstep(0.0, 0.1, my_margin(point)));
}
