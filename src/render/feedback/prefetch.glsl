// How much a prefetch traversal wants a group. A full pool keeps those that it wants most.
#ifndef MYRIAD_PREFETCH_GLSL
#define MYRIAD_PREFETCH_GLSL

#include "render/shaders/view.glsl"

// About how much perspective stretches an error, over a whole view.
const float kUsualStretch = 1.2;
// What is behind the camera counts for this share. It fades to that over so much of the cosine, past the view's
// corners.
const float kShareBehind = 0.25;
const float kFadingCosine = 0.2;

// The pixels that the picture is likely to be out without a node, before its next prefetch traversal: its error from
// the nearest point of the eye's path until then, and less the further the camera would have to turn to see it.
float expectedError(Instance instance, Node node) {
  const Eye eye = view.lod_eye;
  if (node.error >= kInfiniteError) return kInfiniteError;
  if (eye.corner_secant == 0.0) return projectError(instance, eye, node.sphere, node.error);

  const vec3 center = transformPoint(instance, eye, node.sphere.xyz);
  const float radius = node.sphere.w * instance.scale;
  const float path_squared = dot(view.path, view.path);
  const float along = path_squared > 0.0 ? clamp(dot(center, view.path) / path_squared, 0.0, 1.0) : 0.0;
  const float range = max(distance(center, along * view.path) - radius, eye.near_plane);

  const float cosine = (dot(center, eye.forward) + radius) / max(length(center), eye.near_plane);
  const float corner = 1.0 / eye.corner_secant;
  const float share = mix(kShareBehind, 1.0, smoothstep(corner - kFadingCosine, corner, cosine));
  return min(pixelsAtOneMetre(instance, eye, node.error) * kUsualStretch * share / range, kInfiniteError);
}

#endif
