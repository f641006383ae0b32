// Makes the cut fit the lists and the cap on triangles within the frame, by raising the error. All the views of a
// traversal share that error, so the CPU splits a batch that comes near to needing it.
//
// The traversal counts the clusters of the groups that it wants, at each error at which they may be in the
// cut. Clusters are chosen only after that, with the least error at which they must fit. An item that did not fit a
// list raises the error past its own, so that it is no longer wanted. Each instance is traversed in one phase only, so
// each phase can have its own error.
//
// Under a cap, instances are surveyed first, and fit their tails the same way. None is left out: where even their roots
// do not fit, the smallest on screen spill, to be drawn in compute.
#ifndef MYRIAD_CAPACITY_GLSL
#define MYRIAD_CAPACITY_GLSL

#include "render/shaders/queues.glsl"

// A float's exponent and its first two bits of mantissa count quarters of an octave.
const uint kErrorBinShift = 21U;

// The bins span sixteen octaves. They start no lower than this, so that they reach an error at which anything fits.
const float kLeastBinnedError = 1.0 / 16.0;

uint stepOfError(float error) {
  return floatBitsToUint(max(error, max(draw.cut.pixel_error, kLeastBinnedError))) >> kErrorBinShift;
}

uint firstErrorBin() { return stepOfError(0.0); }

uint binOfError(float error) { return min(stepOfError(error) - firstErrorBin(), kErrorBins - 1U); }

float errorOfBin(uint bin) {
  return bin == kErrorBins ? kInfiniteError : uintBitsToFloat((firstErrorBin() + bin) << kErrorBinShift);
}

// A workgroup tallies by itself first, between beginTally and endTally: all atomics on the counters wait in one line.
shared uint own_histograms[kPhaseTallies][kErrorBins];

void beginTally(uint kind) {
  if (gl_LocalInvocationIndex < kErrorBins) own_histograms[kind][gl_LocalInvocationIndex] = 0U;
  barrier();
}

// Counts an amount at every error up to this one. Sums wrap, so that an amount may be taken back.
void tally(uint kind, uint amount, float error) { atomicAdd(own_histograms[kind][binOfError(error)], amount); }

// Under `least_error`, finer groups take the place of all its clusters, and it needs only its own items.
void tallyGroup(uint clusters, float least_error, float error) {
  tally(kGroupTally, clusters, error);
  if (least_error > draw.cut.pixel_error) tally(kGroupTally, sharesOf(clusters) - clusters, least_error);
}

void endTally(uint kind) {
  barrier();
  const uint which = tallyOf(pass.phase, kind);
  const uint amount = gl_LocalInvocationIndex < kErrorBins ? own_histograms[kind][gl_LocalInvocationIndex] : 0U;
  if (amount != 0U) atomicAdd(counters.histograms[which * kErrorBins + gl_LocalInvocationIndex], amount);
  const uint total = sumInOneLane(amount != 0U, amount);
  if (total != 0U) atomicAdd(counters.totals[which], total);
}

void noteDropped(float error) { atomicMax(counters.dropped_error[pass.phase], floatBitsToUint(error)); }

struct Fit {
  float error;
  uint taken;  // at most
};

// The least error of a bin from which on a tally fits in `room`. A whole subgroup must call it: its lanes take the bins
// from the top.
Fit fitBins(uint which, uint room) {
  uint bin = kErrorBins;
  uint above = 0U;
  uint taken = 0U;
  for (bool goes_on = true; goes_on;) {
    const bool exists = gl_SubgroupInvocationID + 1U < bin;
    const uint own = exists ? counters.histograms[which * kErrorBins + bin - 1U - gl_SubgroupInvocationID] : 0U;
    const uint through = above + subgroupInclusiveAdd(own);
    const uint fitting = subgroupMin(exists && through <= room ? gl_SubgroupSize : gl_SubgroupInvocationID);
    taken = max(taken, subgroupMax(gl_SubgroupInvocationID < fitting ? through : 0U));
    above = subgroupMax(gl_SubgroupInvocationID + 1U == fitting ? through : 0U);
    bin -= fitting;
    goes_on = fitting == gl_SubgroupSize;
  }
  return Fit(errorOfBin(bin), taken);
}

// The least error at which a tally fits, and which is past `dropped`.
Fit fitTally(uint which, uint room, float dropped) {
  if (dropped == 0.0 && counters.totals[which] <= room) return Fit(draw.cut.pixel_error, counters.totals[which]);
  Fit fit = fitBins(which, room);
  fit.error = max(fit.error, errorOfBin(binOfError(dropped) + 1U));
  return fit;
}

// Each tally has what those before it left. Roots and tails take at most half of that, and an eighth is kept for the
// late phase.
float errorOfTally(uint last) {
  uint clusters = draw.detail_capacity;
  uint triangles = draw.cut.max_triangles - draw.cut.max_triangles / 8U;
  Fit fit;
  [[dont_unroll]] for (uint which = 0U; which <= last; ++which) {
    if (which == tallyOf(kLate, kRootTally)) triangles += draw.cut.max_triangles / 8U;
    const bool of_groups = which % kPhaseTallies == kGroupTally;
    if (!kCapped && !of_groups) continue;
    fit = fitTally(which, of_groups ? min(triangles / kMaxClusterTriangles, clusters) : triangles / 2U,
                   of_groups ? uintBitsToFloat(counters.dropped_error[which / kPhaseTallies]) : 0.0);
    triangles -= of_groups ? fit.taken * kMaxClusterTriangles : fit.taken;
    clusters -= of_groups ? fit.taken : 0U;
  }
  return fit.error;
}

// Call once the phase's traversal has finished.
float allowedError(uint phase) { return errorOfTally(tallyOf(phase, kGroupTally)); }

void noteFitted(float error) {
  if (gl_WorkGroupID.y == 0U && gl_LocalInvocationIndex == 0U && error > draw.cut.pixel_error) {
    atomicMax(counters.fitted_error, floatBitsToUint(error));
  }
}

#endif
