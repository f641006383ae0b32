// Makes the cut fit the lists and the cap on triangles within the frame, by raising the error.
//
// The walk down the tree counts the clusters of the groups that it wants, by their error. Clusters are chosen only
// after that, with the least error at which they must fit. An item that did not fit a list raises the error to its
// own, so that it is no longer wanted. Each instance is walked in one phase only, so each phase can have its own error.
//
// Under a cap, instances are surveyed first, and fit their tips the same way. One that is smaller than the error that
// results is left out, which is within that error.
#ifndef MYRIAD_CAPACITY_GLSL
#define MYRIAD_CAPACITY_GLSL

#include "render/shaders/queues.glsl"

// A float's exponent and its first bit of mantissa count half octaves.
const uint kHalfOctaveShift = 22U;

uint firstErrorBin() { return floatBitsToUint(view.pixel_error) >> kHalfOctaveShift; }

void tally(uint which, bool wanting, uint amount, float error) {
  if (!subgroupAny(wanting)) return;
  const uint total = sumInOneLane(wanting, amount);
  if (total > 0U) atomicAdd(counters.totals[which], total);
  if (!wanting) return;
  const uint bin = (floatBitsToUint(max(error, view.pixel_error)) >> kHalfOctaveShift) - firstErrorBin();
  atomicAdd(counters.histograms[which * kErrorBins + min(bin, kErrorBins - 1U)], amount);
}

void noteDropped(float error) { atomicMax(counters.dropped_error[pass.phase], floatBitsToUint(error)); }

struct Fit {
  float error;
  uint taken;
};

// The least error at which a tally fits in `room`.
Fit fitTally(uint which, uint room) {
  if (counters.totals[which] <= room) return Fit(view.pixel_error, counters.totals[which]);
  uint taken = 0U;
  uint bin = kErrorBins;
  while (bin > 1U && counters.histograms[which * kErrorBins + bin - 1U] <= room - taken) {
    taken += counters.histograms[which * kErrorBins + --bin];
  }
  return Fit(bin == kErrorBins ? kInfiniteError : uintBitsToFloat((firstErrorBin() + bin) << kHalfOctaveShift), taken);
}

// Each tally has what those before it left. Tips take at most half of that, and an eighth is kept for the late phase.
float errorOfTally(uint last) {
  uint clusters = view.detail_capacity;
  uint triangles = view.max_triangles - view.max_triangles / 8U;
  Fit fit;
  for (uint which = 0U; which <= last; ++which) {
    if (which == tipTally(kLate)) triangles += view.max_triangles / 8U;
    const bool of_tips = which % 2U == 0U;
    fit = fitTally(which, of_tips ? triangles / 2U : min(triangles / kMaxClusterTriangles, clusters));
    triangles -= of_tips ? fit.taken : fit.taken * kMaxClusterTriangles;
    clusters -= of_tips ? 0U : fit.taken;
  }
  return fit.error;
}

// Call once the phase's walk has finished.
float allowedError(uint phase) {
  return max(errorOfTally(groupTally(phase)), uintBitsToFloat(counters.dropped_error[phase]));
}

void noteFitted(float error) {
  if (gl_WorkGroupID.y == 0U && gl_LocalInvocationIndex == 0U && error > view.pixel_error) {
    atomicMax(counters.fitted_error, floatBitsToUint(error));
  }
}

#endif
