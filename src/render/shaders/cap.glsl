// How a cap on triangles is shared out.
//
// The early phase is surveyed first, down to each cluster that it sees, and takes the least error at which that fits.
// The late phase keeps that error, and has what is left. Whatever is drawn claims its triangles, and if they are
// refused, it spills into compute.
#ifndef MYRIAD_CAP_GLSL
#define MYRIAD_CAP_GLSL

#include "render/poses/displacement.glsl"
#include "render/shaders/view.glsl"

// With all that is hidden, groups may come to this many caps. That bounds what spills once a cut reveals it.
const uint kCapsOfGroups = 16U;
// Shaped clusters cannot spill. They count for so much more that they keep within half of the cap, and claim nothing.
const uint kShapedWeight = 2U * kCapsOfGroups;
// One part in this many is kept for the late phase.
const uint kLateShare = 32U;

uint roomForClusters() {
  return min(draw.detail_capacity, draw.cut.max_triangles / (kMaxClusterTriangles / kCapsOfGroups));
}

uint roomForClaims() { return sceneHas(kSceneShaping) ? draw.cut.max_triangles / 2U : draw.cut.max_triangles; }

uint roomForEarlyTriangles() {
  return roomForClaims() - (draw.cut.occlusion != 0U ? roomForClaims() / kLateShare : 0U);
}

#endif
