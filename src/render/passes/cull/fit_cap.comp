// Finds what fits the cap on triangles, once the early phase has been surveyed. Instances at their coarsest take at
// most half of it, and past that the smallest on screen spill.
#version 460

#include "render/passes/cull/capacity.glsl"

layout(local_size_x = kCullThreads) in;

layout(buffer_reference, std430) buffer LastError { float pixels; };

// What is seen depends on the last frame's depth, and so on its error. So the error falls only if that leaves one part
// in this many free, or it would flicker between two steps.
const uint kSteadyShare = 32U;

void main() {
  if (gl_SubgroupID != 0U) return;
  const Fit roots = fitTally(kRootTally, roomForClaims() / 2U);
  const uint room = roomForEarlyTriangles() - roots.taken;
  const float last = LastError(draw.cap_error).pixels;
  const float steady = min(last, fitTally(kDetailTally, room - room / kSteadyShare).error);
  const float error = max(max(fitTally(kDetailTally, room).error, steady), fitGroups(kEarly, roomForClusters()).error);
  const uint clusters = fitBins(groupTally(kEarly), ~0U, binOfError(groupTally(kEarly), error)).taken;
  if (!subgroupElect()) return;

  counters.cap = CapFit(error, roots.error > draw.cut.pixel_error ? roots.error : -1.0, clusters);
  LastError(draw.cap_error).pixels = error;
  // What becomes an impostor says nothing itself.
  if (error > draw.cut.pixel_error && !viewHas(kViewLightMaps)) counters.achieved_error = floatBitsToUint(error);
}
