// Applies the ranks of close layers, which layout/depth_bias.h explains.
#ifndef MYRIAD_DEPTH_BIAS_GLSL
#define MYRIAD_DEPTH_BIAS_GLSL

#include "render/shaders/cluster.glsl"
#include "render/shaders/view.glsl"

// A scene with no close layers is drawn by shaders without any of this. A shadow does not show which layer cast it.
const bool kBiasesDepth = hasAny(kSceneFeatures, kSceneDepthBias) && !kCasting;

// Near an outline, a vertex may face away while its triangle is seen from the front. So one that could be seen from
// either side has no bias until the cosine is this far below zero.
const float kSurelyBehind = 0.3;
// Of a vertex's distance.
const float kMostBias = 0.25;

bool biasesDepth(Cluster cluster) { return kBiasesDepth && hasDepthBias(cluster); }

// Returns `clip.z` for a vertex whose posed normal is `normal`, in the mesh's axes. Every term is linear in the
// position wherever it can be, so that the bias holds across a triangle of any size, and one that reaches behind the
// eye.
float biasedDepth(OpenCluster cluster, uint vertex, Instance instance, vec3 normal, vec3 relative, vec4 clip) {
  const vec3 ray = isOrthographic() ? view.eye.forward : relative;
  const float facing = -dot(carryNormal(rowsOf(instance), normal), ray);
  const float range = length(ray);
  const bool from_behind = hasTwoSided(cluster.record) && facing < 0.0;
  if (from_behind && facing > -kSurelyBehind * range) return clip.z;

  const uint block = cluster.word + cluster.streams.depth_bias;
  const int rank =
      bitfieldExtract(int(loadWord(block + 1U + vertex / 4U)), int(8U * (vertex % 4U)) + (from_behind ? 4 : 0), 4);
  // The host's depth holds what is under a blended layer at its true depth, and not sunk.
  const int steps = abs(rank) - (viewHas(kViewBlendedOnly) && rank > 0 ? 0 : 1);
  const float for_others = float(steps) * errorThatFit() / view.lod_eye.pixels_per_metre * clip.w;
  const float lift =
      float(sign(rank)) * max(uintBitsToFloat(loadWord(block)) * instance.scale + for_others, min(for_others, 0.0));
  const float along = lift / max(max(abs(facing), kLeastBiasCosine * range), 1.0e-30);
  if (isOrthographic()) return clip.z - along * (view.clip_from_relative * vec4(ray, 0.0)).z;
  return clip.z / (1.0 - clamp(along, -kMostBias, kMostBias));
}

// The nearest that a bias can bring a depth.
float liftedDepth(float depth) {
  const float along = kMostLift * draw.cut.pixel_error / view.lod_eye.pixels_per_metre;
  if (isOrthographic()) return depth - along * (view.clip_from_relative * vec4(view.eye.forward, 0.0)).z;
  return depth / (1.0 - min(along, kMostBias));
}

#endif
