// Where the ray through a pixel meets a triangle, and how that moves from one pixel to the next.
#ifndef MYRIAD_PIXEL_RAYS_GLSL
#define MYRIAD_PIXEL_RAYS_GLSL

#include "render/shaders/view.glsl"

struct Ray {
  vec3 origin;     // relative to the eye
  vec3 direction;  // it gains a metre of view depth
};

// `position` is in pixels from the view's corner.
Ray rayThrough(vec2 position) {
  const vec2 screen = 2.0 * position / vec2(draw.size) - 1.0 + view.center;
  const vec3 offset = screen.x * view.right + screen.y * view.down;
  return isOrthographic() ? Ray(offset, view.eye.forward) : Ray(vec3(0.0), view.eye.forward + offset);
}

Ray rayThrough(uvec2 pixel) { return rayThrough(vec2(pixel) + 0.5); }

vec3 pointAlong(Ray ray, float depth) { return ray.origin + ray.direction * viewDepth(depth); }

// A triangle in world axes. Edges are differences on the grid, which are exact, and lengths are in steps, so that
// their products stay in range.
struct Facet {
  vec3 first;  // relative to the eye, in metres
  vec3 to_second;
  vec3 to_third;
  float per_step;
};

Facet placeFacet(Instance instance, mat3 corners) {
  const mat3 rows = rowsOf(instance);
  return Facet(transformPoint(instance, view.eye, corners[0]), (corners[1] - corners[0]) * rows,
               (corners[2] - corners[0]) * rows, 1.0 / instance.scale);
}

struct Crossing {
  vec3 weights;  // of the corners
  vec3 dx;
  vec3 dy;
  bool clockwise;
};

// Möller and Trumbore (1997), differentiated as in Igehy, "Tracing Ray Differentials" (1999).
Crossing findCrossing(Facet facet, Ray ray) {
  const vec3 from_first = (ray.origin - facet.first) * facet.per_step;
  const vec3 normal = cross(facet.to_third, facet.to_second);
  const float facing = dot(normal, ray.direction);
  const float per_facing = facing == 0.0 ? 0.0 : 1.0 / facing;
  const mat2x3 edges = mat2x3(-facet.to_third, facet.to_second) * per_facing;
  const vec2 along = cross(ray.direction, from_first) * edges;

  const mat2x3 strides = pixelStrides();
  mat2x3 slopes;
  for (uint axis = 0U; axis < 2U; ++axis) {
    const vec3 stride = strides[axis];
    const vec2 slope = isOrthographic()
                           ? cross(ray.direction, stride * facet.per_step) * edges
                           : cross(stride, from_first) * edges - along * (dot(normal, stride) * per_facing);
    slopes[axis] = vec3(-slope.x - slope.y, slope);
  }

  // The rasteriser snapped the corners, so the ray may pass just outside.
  const vec3 weights = max(vec3(1.0 - along.x - along.y, along), 0.0);
  return Crossing(weights / (weights.x + weights.y + weights.z), slopes[0], slopes[1], facing < 0.0);
}

#endif
