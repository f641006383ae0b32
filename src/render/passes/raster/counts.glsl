// What a fragment may write with 32-bit atomics, and so on either tier.
#ifndef MYRIAD_COUNTS_GLSL
#define MYRIAD_COUNTS_GLSL

#include "render/shaders/visibility.glsl"

void writeCaster(uint index, float depth, uint cascade_start) {
  Colors depths = Colors(view.pixels);
  atomicMax(depths.at[cascade_start + index], floatBitsToUint(max(depth, 0.0)));
}

void countOverdraw(uint index) {
  if ((kFeatures & kOverdrawFeature) != 0U && view.colors != Address(0U)) {
    Colors counts = Colors(view.colors);
    atomicAdd(counts.at[index], 1U);
  }
}

#endif
