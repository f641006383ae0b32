// Tests of a box against the frustum and the depth pyramid. The box's centre and axes are taken to clip space, so
// mirrored, sheared and unevenly scaled instances need nothing special.
#ifndef MYRIAD_BOUNDS_GLSL
#define MYRIAD_BOUNDS_GLSL

#include "render/poses/deformation.glsl"
#include "render/shaders/clip_planes.glsl"
#include "render/shaders/depth_bias.glsl"
#include "render/shaders/pyramid.glsl"
#include "render/shaders/refs.glsl"
#include "render/shaders/visibility.glsl"

// Pixels; more than a vertex moves when it is snapped for rasterising.
const float kSnapSlack = 1.0 / 64.0;
// Keeps rounding from letting a flat surface hide its own box.
const float kDepthSlack = 1.0e-5;

// In world axes, relative to the eye.
struct OrientedBox {
  vec3 center;
  mat3 axes;
  bool is_empty;
  bool may_be_lifted;  // by a depth bias
};

OrientedBox placeBox(Instance instance, vec3 center, vec3 half_size) {
  // Half a step more makes up for the rounding of vertices, which are transformed one by one.
  const vec3 reach = half_size + 0.5;
  return OrientedBox(
      transformPoint(instance, view.eye, center),
      transpose(mat3(instance.row_x.xyz * reach, instance.row_y.xyz * reach, instance.row_z.xyz * reach)),
      hasAny(kSceneFeatures, kScenePieces | kScenePlants) && half_size.x < 0.0,
      kBiasesDepth && hasAny(loadMesh(instance.mesh).traits, kMeshLifts));
}

// From its centre, along the world's axes.
vec3 extentOf(OrientedBox box) { return abs(box.axes[0]) + abs(box.axes[1]) + abs(box.axes[2]); }

OrientedBox placeNode(Instance instance, Node node) { return placeBox(instance, node.center, node.half_size); }

OrientedBox placeCluster(Instance instance, Cluster cluster, uint slot, Pose pose) {
  vec3 center;
  vec3 half_size;
  boundCluster(cluster, slot, pose, center, half_size);
  return placeBox(instance, center, half_size);
}

struct Footprint {
  bool in_view;             // it may cover a sample
  bool is_clipped;          // a clip plane may pass through it
  bool crosses_near_plane;  // if so, what follows is not set
  uvec2 first;
  uvec2 last;
  float pixels;  // the longer side, on screen or off
  float depth;   // the nearest
};

// How far the box reaches to the inner side of a plane of clip space.
float reachInside(vec4 plane, vec4 center, mat3x4 axes) {
  return dot(plane, center) + dot(abs(plane * axes), vec3(1.0));
}

Footprint project(OrientedBox box, mat4 clip_from_relative) {
  const vec4 center = clip_from_relative * vec4(box.center, 1.0);
  const mat3x4 axes = mat3x4(clip_from_relative) * box.axes;
  const float sides =
      min(min(reachInside(vec4(1, 0, 0, 1), center, axes), reachInside(vec4(-1, 0, 0, 1), center, axes)),
          min(reachInside(vec4(0, 1, 0, 1), center, axes), reachInside(vec4(0, -1, 0, 1), center, axes)));
  const float ends = min(reachInside(vec4(0, 0, -1, 1), center, axes), reachInside(vec4(0, 0, 1, 0), center, axes));

  Footprint footprint =
      Footprint(!box.is_empty && min(sides, ends) >= 0.0, false, reachInside(vec4(0, 0, 1, -1), center, axes) >= 0.0,
                uvec2(0U), uvec2(0U), kInfiniteError, 1.0);
  if (!footprint.in_view || footprint.crosses_near_plane) return footprint;

  // How far any corner can be from the centre on screen: exact in depth, and close across unless the box is very deep.
  const vec3 middle = center.xyz / center.w;
  const vec3 spread = abs(axes[0].xyz - middle * axes[0].w) + abs(axes[1].xyz - middle * axes[1].w) +
                      abs(axes[2].xyz - middle * axes[2].w);
  const vec3 reach = spread / (center.w - abs(axes[0].w) - abs(axes[1].w) - abs(axes[2].w));
  const vec3 least = middle - reach;
  const vec3 most = middle + reach;
  const vec2 size = vec2(draw.size);
  const vec2 low = (0.5 * least.xy + 0.5) * size;
  const vec2 high = (0.5 * most.xy + 0.5) * size;
  const vec2 first = max(ceil(low - 0.5 - draw.sample_reach - kSnapSlack), 0.0);
  const vec2 last = min(floor(high - 0.5 + draw.sample_reach + kSnapSlack), size - 1.0);
  footprint.in_view = all(lessThanEqual(first, last));
  footprint.first = uvec2(min(first, size));
  footprint.last = uvec2(max(last, 0.0));
  footprint.pixels = max(high.x - low.x, high.y - low.y);
  footprint.depth = most.z * (1.0 + kDepthSlack);
  if (box.may_be_lifted) footprint.depth = liftedDepth(footprint.depth);
  return footprint;
}

// False if no pixel will look for its shadow there, in the current cascade.
bool hasReceivers(Footprint footprint) {
  if (draw.pyramid == Address(0U) || footprint.crosses_near_plane) return true;
  return !isBehindPyramid(uvec2(max(vec2(footprint.first) - view.receiver_margin, 0.0)),
                          uvec2(min(vec2(footprint.last) + view.receiver_margin, vec2(draw.size - 1U))), 0.5);
}

void clipToPlanes(inout Footprint footprint, OrientedBox box) {
  const vec4 center = view.clip_from_relative * vec4(box.center, 1.0);
  const mat3x4 axes = mat3x4(view.clip_from_relative) * box.axes;
  for (uint i = 0U; i < draw.clip_plane_count; ++i) {
    footprint.in_view = footprint.in_view && reachInside(loadClipPlane(i), center, axes) >= 0.0;
    footprint.is_clipped = footprint.is_clipped || reachInside(-loadClipPlane(i), center, axes) > 0.0;
  }
}

Footprint project(OrientedBox box) {
  Footprint footprint = project(box, view.clip_from_relative);
  if (kClipped) clipToPlanes(footprint, box);
  if (hasAny(kViewFeatures, kViewLightMaps)) {
    footprint.in_view = footprint.in_view && length(max(abs(box.center) - extentOf(box), 0.0)) <= view.range;
  } else if (kCasting) {
    footprint.in_view = footprint.in_view && hasReceivers(footprint);
  }
  return footprint;
}

// Until the early phase is culled, the visibility buffer still holds the last frame.
bool isBehindPixels(uvec2 first, uvec2 last, float depth) {
  for (uint y = first.y; y <= last.y; ++y) {
    vec4 row;
    for (uint i = 0U; i < 4U; ++i) row[i] = depthOf(loadPixel(uvec2(min(first.x + i, last.x), y)));
    if (any(greaterThanEqual(vec4(depth), row))) return false;
  }
  return true;
}

// In the early phase this is a guess from last frame's depth, and what it hides is tested again. In the late phase it
// is certain.
bool isOccluded(OrientedBox box, Footprint footprint) {
  if (kCasting || view.has_pyramid == 0U) return false;
  if (pass.phase == kEarly) footprint = project(box, view.pyramid_from_relative);
  if (!footprint.in_view || footprint.crosses_near_plane) return false;
  // A distant crowd has gaps all through it, so the pyramid hides none of it. The pixels themselves do.
  return all(lessThan(footprint.last - footprint.first, uvec2(4U)))
             ? isBehindPixels(footprint.first, footprint.last, footprint.depth)
             : isBehindPyramid(footprint.first, footprint.last, footprint.depth);
}

#endif
