// The material of a flag. values[0] is its colour, and the phase of its waves.
#version 460
#define MYR_MOVES_VERTICES
#include <myriad/shaders/material.glsl>

// At most 0.6 metres, at the free end. For motion vectors, Myriad gives the values of the frame before.
vec3 myrDisplacement(MyrVertex vertex) {
  const vec3 at = vertex.mesh_position;
  return vec3(0.0, 0.0, 0.15 * at.x * sin(2.0 * at.x + 0.6 * at.y - vertex.values[0].w));
}

void myrMaterial(MyrPoint point, inout MyrSurface surface) {
  const float from_ring = abs(distance(point.mesh_position.xy, vec2(1.6, -1.2)) - 0.65);
  surface.base_color = from_ring < 0.16 ? vec3(0.9) : point.values[0].rgb;
}
