// A view's clip planes. Culling drops what is wholly cut away, and treats a cluster that a plane passes through as one
// with cutouts. So only the shaders that test alpha test these.
#ifndef MYRIAD_CLIP_PLANES_GLSL
#define MYRIAD_CLIP_PLANES_GLSL

#include "render/shaders/view.glsl"

layout(buffer_reference, std430) restrict readonly buffer ClipPlanes { vec4 at[]; };

vec4 loadClipPlane(uint i) {
  return ClipPlanes(draw.clip_planes).at[view_index * draw.clip_plane_count + keptBelow(i, draw.clip_plane_count)];
}

bool isClippedAway(vec2 place, float depth) {
  bool is_away = false;
  for (uint i = 0U; kClipped && i < draw.clip_plane_count; ++i)
    is_away = is_away || dot(loadClipPlane(i), clipPoint(place, depth)) < 0.0;
  return is_away;
}

#endif
