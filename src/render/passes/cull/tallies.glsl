// Histograms of what a traversal wants, from which the least error that fits is found; see layout/work.h.
#ifndef MYRIAD_TALLIES_GLSL
#define MYRIAD_TALLIES_GLSL

#include "render/shaders/queues.glsl"

// The bins start no lower than this, so that they reach an error at which anything fits.
const float kLeastBinnedError = 1.0 / 16.0;

uint binCount(uint which) { return which == kDetailTally ? 4U * kCoarseBins : kCoarseBins; }

// A float's exponent and its first two or four bits of mantissa count quarters or sixteenths of an octave.
uint binShift(uint which) { return which == kDetailTally ? 19U : 21U; }

uint stepOfError(uint which, float error) {
  return floatBitsToUint(max(error, max(draw.cut.pixel_error, kLeastBinnedError))) >> binShift(which);
}

uint binOfError(uint which, float error) {
  return min(stepOfError(which, error) - stepOfError(which, 0.0), binCount(which) - 1U);
}

float errorOfBin(uint which, uint bin) {
  return bin == binCount(which) ? kInfiniteError : uintBitsToFloat((stepOfError(which, 0.0) + bin) << binShift(which));
}

uint loadBin(uint which, uint bin) { return counters.histograms[which * kCoarseBins + bin]; }

// A workgroup tallies by itself first, between beginTally and endTally: all atomics on the counters wait in one line.
shared uint own_bins[kTallyBins];

void beginTally(uint which) {
  for (uint bin = gl_LocalInvocationIndex; bin < binCount(which); bin += kCullThreads)
    own_bins[which * kCoarseBins + bin] = 0U;
  barrier();
}

// Counts an amount at every error from `least` up to `most`. Sums wrap, so a bin may take back what those above add.
void tally(uint which, uint amount, float least, float most) {
  atomicAdd(own_bins[which * kCoarseBins + binOfError(which, most)], amount);
  if (least > draw.cut.pixel_error) atomicAdd(own_bins[which * kCoarseBins + binOfError(which, least)], -amount);
}

void endTally(uint which) {
  barrier();
  uint sum = 0U;
  for (uint bin = gl_LocalInvocationIndex; bin < binCount(which); bin += kCullThreads) {
    const uint amount = own_bins[which * kCoarseBins + bin];
    if (amount != 0U) atomicAdd(counters.histograms[which * kCoarseBins + bin], amount);
    sum += amount;
  }
  const uint total = sumInOneLane(sum != 0U, sum);
  if (total != 0U) atomicAdd(counters.totals[which], total);
}

// Detail may give back more than it adds: an instance's root, where none of its clusters is seen.
bool fits(uint sum, uint room) { return int(sum) < 0 || sum <= room; }

struct Fit {
  float error;
  uint taken;  // at most, at that error or any above
};

// The least error from which on a tally fits in `room`, but none under that of the bin `lowest`. A whole subgroup must
// call it: its lanes take the bins from the top.
Fit fitBins(uint which, uint room, uint lowest) {
  uint bin = binCount(which);
  uint above = 0U;
  uint taken = 0U;
  for (bool goes_on = true; goes_on;) {
    const bool exists = gl_SubgroupInvocationID + lowest < bin;
    const uint through = above + subgroupInclusiveAdd(exists ? loadBin(which, bin - 1U - gl_SubgroupInvocationID) : 0U);
    const uint fitting = subgroupMin(exists && fits(through, room) ? gl_SubgroupSize : gl_SubgroupInvocationID);
    taken = max(taken, subgroupMax(gl_SubgroupInvocationID < fitting ? through : 0U));
    above = subgroupMax(gl_SubgroupInvocationID + 1U == fitting ? through : 0U);
    bin -= fitting;
    goes_on = fitting == gl_SubgroupSize;
  }
  return Fit(errorOfBin(which, bin), taken);
}

// The same, which is quick if all of it fits.
Fit fitTally(uint which, uint room) {
  return fits(counters.totals[which], room) ? Fit(draw.cut.pixel_error, counters.totals[which])
                                            : fitBins(which, room, 1U);
}

#endif
