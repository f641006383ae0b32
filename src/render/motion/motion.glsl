// Where a point of a surface was a frame ago, less where it is now.
#ifndef MYRIAD_MOTION_GLSL
#define MYRIAD_MOTION_GLSL

#include "render/motion/past.glsl"
#include "render/shaders/hit.glsl"

Instance loadPastRef(uint ref) {
  const Instance instance = loadPastInstance(instanceOf(ref));
  return kHasPlants ? fallen(instance, ref, kBefore) : instance;
}

vec3 shiftOf(uvec2 pixel, Hit hit) {
  const uvec2 item = itemOf(pixel);
  const OpenCluster cluster = openCluster(item.y);
  const Deformer deformer = openDeformer(cluster, openPose(item.x, kBefore));
  const uvec3 corners = decodeTriangle(cluster, triangleOf(pixel));
  vec3 posed = vec3(0.0);
  [[dont_unroll]] for (uint i = 0U; i < 3U; ++i)
    posed += posedPosition(deformer, cluster, corners[i]) * hit.weights[i];
  return transformPoint(forCluster(loadPastRef(item.x), cluster.record, item.y), view.eye, posed) -
         transformPoint(forCluster(hit.instance, cluster.record, item.y), view.eye, hit.posed);
}

vec3 impostorShift(Point point) {
  const Instance before = placeImpostor(loadPastRef(point.ref), point.ref, openPose(point.ref, kBefore).sway);
  const Instance now = placeImpostor(loadRef(point.ref), point.ref, openPose(point.ref).sway);
  return transformPoint(before, view.eye, point.at_rest[0]) - transformPoint(now, view.eye, point.at_rest[0]);
}

// The target's pixels that a point has moved, to the visibility buffer's `position`. `before` is where it was a frame
// ago, relative to where the eye is now; or, with a w of 0, its direction.
vec2 pixelsMoved(uvec2 position, vec4 before) {
  const vec4 clip = view.before_from_relative * before;
  const vec2 was = (0.5 * clip.xy / max(clip.w, 1.0e-6) + 0.5) * vec2(draw.size);
  return (vec2(position) + 0.5 - was) / float(draw.supersampling) - view.jitter;
}

#endif
