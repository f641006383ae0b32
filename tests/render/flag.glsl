// A shaping material for tests. The instance's first values are the height of a wave along X, a shift along X, and the
// width of a band that is cut out; the rest are a glow.
#version 460
#define MYR_CUTS_OUT
#define MYR_MOVES_VERTICES
#include "myriad/shaders/material.glsl"

vec3 myrDisplacement(MyrVertex vertex) {
  return vec3(vertex.values[0].y, 0.0, vertex.values[0].x * sin(4.0 * vertex.mesh_position.x));
}

bool myrCutsOut(MyrPoint point) { return abs(point.mesh_position.y) < 0.5 * point.values[0].z; }

void myrMaterial(MyrPoint point, inout MyrSurface surface) { surface.emissive += point.values[1].rgb; }
