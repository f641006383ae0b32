// Clips a triangle to the near plane and the guard band (Sutherland and Hodgman, "Reentrant Polygon Clipping", 1974).
// An edge is always cut from its inner end, so the two triangles that share it get the same new vertex.
#ifndef MYRIAD_CLIP_GLSL
#define MYRIAD_CLIP_GLSL

#include "render/shaders/screen.glsl"

const uint kClipPlanes = 5U;
const uint kMaxClippedCorners = 3U + kClipPlanes;

struct Polygon {
  vec4 corners[kMaxClippedCorners];
  uint count;
};

// Negative outside.
float distanceToPlane(vec4 clip, uint plane) {
  if (plane == 0U) return clip.w - clip.z;
  const float pixels = plane <= 2U ? clip.x * halfView().x : clip.y * halfView().y;
  precise float inside = kGuardBand * clip.w + (plane % 2U == 0U ? pixels : -pixels);
  return inside;
}

vec4 cutEdge(vec4 inner, vec4 outer, float inner_distance, float outer_distance) {
  precise vec4 cut = inner + (outer - inner) * (inner_distance / (inner_distance - outer_distance));
  return cut;
}

Polygon clipToPlane(Polygon polygon, uint plane) {
  Polygon clipped;
  clipped.count = 0U;
  for (uint i = 0U; i < polygon.count && clipped.count < kMaxClippedCorners; ++i) {
    const vec4 from = polygon.corners[i];
    const vec4 to = polygon.corners[i + 1U == polygon.count ? 0U : i + 1U];
    const float from_distance = distanceToPlane(from, plane);
    const float to_distance = distanceToPlane(to, plane);
    if (from_distance >= 0.0) clipped.corners[clipped.count++] = from;
    if ((from_distance >= 0.0) == (to_distance >= 0.0) || clipped.count == kMaxClippedCorners) continue;

    vec4 cut = from_distance >= 0.0 ? cutEdge(from, to, from_distance, to_distance)
                                    : cutEdge(to, from, to_distance, from_distance);
    if (plane == 0U) cut.w = max(cut.w, cut.z);  // a long edge rounds w to well short of the near plane
    clipped.corners[clipped.count++] = cut;
  }
  return clipped;
}

Polygon clipTriangle(vec4 a, vec4 b, vec4 c) {
  Polygon polygon;
  polygon.corners[0] = a;
  polygon.corners[1] = b;
  polygon.corners[2] = c;
  polygon.count = 3U;
  [[dont_unroll]] for (uint plane = 0U; plane < kClipPlanes; ++plane) {
    if (min(distanceToPlane(a, plane), min(distanceToPlane(b, plane), distanceToPlane(c, plane))) < 0.0)
      polygon = clipToPlane(polygon, plane);
  }
  return polygon;
}

// True if all three corners are outside one plane of the view.
bool isOutOfView(vec4 a, vec4 b, vec4 c) {
  const vec3 beyond = min(a.xyz - a.w, min(b.xyz - b.w, c.xyz - c.w));
  const vec2 before = max(a.xy + a.w, max(b.xy + b.w, c.xy + c.w));
  return any(greaterThan(beyond, vec3(0.0))) || any(lessThan(before, vec2(0.0)));
}

#endif
