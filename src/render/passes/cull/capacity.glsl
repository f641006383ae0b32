// Makes the cut fit the lists within the frame, by raising the error. All the views of a traversal share that error, so
// the CPU splits a batch that comes near to needing it.
//
// The traversal counts the clusters of the groups that it wants, at each error at which they may be in the
// cut. Clusters are chosen only after that, with the least error at which they must fit. An item that did not fit a
// list raises the error past its own, so that it is no longer wanted. Each instance is traversed in one phase only, so
// each phase can have its own error.
#ifndef MYRIAD_CAPACITY_GLSL
#define MYRIAD_CAPACITY_GLSL

#include "render/passes/cull/tallies.glsl"
#include "render/shaders/cap.glsl"

// Under `least_error`, finer groups take the place of all its clusters, and it needs only its own items.
void tallyGroup(uint ref, uint clusters, float least_error, float error) {
  const uint weight = kCapped && isShaped(ref) ? kShapedWeight : 1U;
  tally(groupTally(pass.phase), weight * clusters, 0.0, error);
  if (least_error > draw.cut.pixel_error)
    tally(groupTally(pass.phase), sharesOf(clusters) - weight * clusters, 0.0, least_error);
}

void noteDropped(float error) { atomicMax(counters.dropped_error[pass.phase], floatBitsToUint(error)); }

// A whole subgroup must call it, once the phase's traversal has finished.
Fit fitGroups(uint phase, uint room) {
  const uint which = groupTally(phase);
  const float dropped = uintBitsToFloat(counters.dropped_error[phase]);
  return dropped == 0.0 ? fitTally(which, room) : fitBins(which, room, binOfError(which, dropped) + 1U);
}

// As fitGroups. Under a cap, it must also have been fitted.
float allowedError(uint phase) {
  Fit fit = kCapped ? Fit(counters.cap.error, counters.cap.clusters) : fitGroups(kEarly, roomForClusters());
  if (phase == kLate) fit = fitGroups(kLate, roomForClusters() - min(fit.taken, roomForClusters()));
  return kCapped ? max(fit.error, counters.cap.error) : fit.error;
}

void noteFitted(float error) {
  if (gl_WorkGroupID.y == 0U && gl_LocalInvocationIndex == 0U && error > draw.cut.pixel_error) {
    atomicMax(counters.fitted_error, floatBitsToUint(error));
  }
}

#endif
