// Makes the cut fit the lists within the frame, by raising the error, never by leaving something out.
//
// The walk down the tree counts the clusters of the groups that it wants, by their error. Clusters are chosen only
// after that, with the least error at which they must fit. An item that did not fit a list raises the error to its
// own, so that it is no longer wanted. Each instance is walked in one phase only, so each phase can have its own error.
#ifndef MYRIAD_CAPACITY_GLSL
#define MYRIAD_CAPACITY_GLSL

#include "render/shaders/queues.glsl"

// A float's exponent and its first bit of mantissa count half octaves.
const uint kHalfOctaveShift = 22U;

uint firstErrorBin() { return floatBitsToUint(view.pixel_error) >> kHalfOctaveShift; }

void countCandidates(bool wanting, uint clusters, float error) {
  const uint total = subgroupAdd(wanting ? clusters : 0U);
  if (total > 0U && subgroupElect()) atomicAdd(counters.candidates[pass.phase], total);
  if (!wanting) return;
  const uint bin = min((floatBitsToUint(error) >> kHalfOctaveShift) - firstErrorBin(), kErrorBins - 1U);
  atomicAdd(counters.histogram[pass.phase * kErrorBins + bin], clusters);
}

void noteDropped(float error) { atomicMax(counters.dropped_error[pass.phase], floatBitsToUint(error)); }

// The least error at which a phase's candidates fit in `room`, which is reduced by what they take.
float fitCandidates(uint phase, inout uint room) {
  if (counters.candidates[phase] <= room) {
    room -= counters.candidates[phase];
    return view.pixel_error;
  }
  for (uint bin = kErrorBins; bin > 0U; --bin) {
    const uint clusters = counters.histogram[phase * kErrorBins + bin - 1U];
    if (clusters > room) {
      return bin == kErrorBins ? kInfiniteError : uintBitsToFloat((firstErrorBin() + bin) << kHalfOctaveShift);
    }
    room -= clusters;
  }
  return view.pixel_error;
}

// Call once the phase's walk has finished.
float allowedError(uint phase) {
  uint room = view.detail_capacity;
  float error = fitCandidates(kEarly, room);
  if (phase == kLate) error = fitCandidates(kLate, room);
  return max(error, uintBitsToFloat(counters.dropped_error[phase]));
}

#endif
