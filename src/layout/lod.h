// The one test that picks a level of detail.
//
// A cluster is drawn when its own group is too coarse once simplified, and the group that it was made from is not.
// The cut is closed because the test is monotonic: errors grow and spheres nest toward the root, and every term
// below only grows with them. It is `precise` because several shaders ask it about one group, and must agree.
#ifndef MYRIAD_LAYOUT_LOD_H
#define MYRIAD_LAYOUT_LOD_H

#include "layout/geometry.h"

MYR_LAYOUT_BEGIN

struct Instance {
  vec4 row_x;  // world from grid; w is the float nearest the translation
  vec4 row_y;
  vec4 row_z;
  vec3 translation_rest;  // what that float leaves out
  float scale;            // metres a grid step, at most
  uint mesh;              // slot
  uint serial;            // drawn only while it equals the mesh's, so an unloaded asset takes its instances with it
  float draw_distance;    // metres
  uint detail;            // two halves: the least size on screen in pixels, and a factor on errors
};

// Its transform before its latest move, for motion vectors.
struct PastInstance {
  vec4 row_x;
  vec4 row_y;
  vec4 row_z;
  vec3 translation_rest;
  float scale;
  uint moved_batch;
  uint first_batch;  // in which it was added, or bound anew, and so has no past
  uvec2 unused;
};

struct Eye {
  vec3 position;           // split like an instance's translation
  float pixels_per_metre;  // at a depth of one metre, or at any depth if orthographic
  vec3 position_rest;
  float near_plane;
  vec3 forward;
  float corner_secant;  // of the angle from `forward` to a corner of the view; 0 if orthographic
};

MYR_FUNCTION float preciseDot(vec3 a, vec3 b) {
  MYR_PRECISE float sum = fma(a.x, b.x, fma(a.y, b.y, a.z * b.z));
  return sum;
}

// The instance's translation relative to the eye: small wherever it matters, however far both are from the origin.
MYR_FUNCTION vec3 relativeTranslation(Instance instance, Eye eye) {
  MYR_PRECISE vec3 translation = (vec3(instance.row_x.w, instance.row_y.w, instance.row_z.w) - eye.position) +
                                 (instance.translation_rest - eye.position_rest);
  return translation;
}

MYR_FUNCTION vec3 transformVector(Instance instance, vec3 vector) {
  const vec3 world = vec3(preciseDot(vec3(instance.row_x), vector), preciseDot(vec3(instance.row_y), vector),
                          preciseDot(vec3(instance.row_z), vector));
  return world;
}

// A point of the grid, in world axes, relative to the eye.
MYR_FUNCTION vec3 transformPoint(Instance instance, Eye eye, vec3 point) {
  MYR_PRECISE vec3 relative = transformVector(instance, point) + relativeTranslation(instance, eye);
  return relative;
}

// The size of an error in grid steps, at a depth of one metre on the view's axis.
MYR_FUNCTION float pixelsAtOneMetre(Instance instance, Eye eye, float error) {
  MYR_PRECISE float pixels = error * instance.scale * unpackHalf2x16(instance.detail).y * eye.pixels_per_metre;
  return pixels;
}

// The most pixels that a displacement of `error`, anywhere in the visible part of `sphere`, can move a point.
// Perspective stretches it by the secant of its angle from the view's axis, so that is counted too.
MYR_FUNCTION float projectError(Instance instance, Eye eye, vec4 sphere, float error) {
  const float pixels = pixelsAtOneMetre(instance, eye, error);
  if (eye.corner_secant == 0.0F) return min(pixels, kInfiniteError);

  const vec3 center = transformPoint(instance, eye, vec3(sphere));
  MYR_PRECISE float radius = sphere.w * instance.scale;
  MYR_PRECISE float range = sqrt(preciseDot(center, center));
  MYR_PRECISE float depth =
      max(max(preciseDot(center, eye.forward) - radius, (range - radius) / eye.corner_secant), eye.near_plane);
  MYR_PRECISE float projected = pixels * min((range + radius) / depth, eye.corner_secant) / depth;
  return min(projected, kInfiniteError);
}

// No more than projectError gives for any sphere within this one: each of its terms, at the far side.
MYR_FUNCTION float projectLeastError(Instance instance, Eye eye, vec4 sphere, float error) {
  return 0.999F * max(projectError(instance, eye, vec4(vec3(sphere), -sphere.w), error), 0.0F);
}

// True if something below `node` would be more than `pixel_error` out once simplified, so must be drawn as it is.
MYR_FUNCTION bool needsDetail(Instance instance, Eye eye, Node node, float pixel_error) {
  return node.error >= kInfiniteError || projectError(instance, eye, node.sphere, node.error) > pixel_error;
}

MYR_LAYOUT_END
#endif
