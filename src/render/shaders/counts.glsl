// What a fragment may write with 32-bit atomics, and so on either tier.
#ifndef MYRIAD_COUNTS_GLSL
#define MYRIAD_COUNTS_GLSL

#include "render/shaders/visibility.glsl"

void writeCaster(uint index, float depth) {
  WordsToWrite depths = WordsToWrite(draw.pixels);
  atomicMax(depths.at[index], floatBitsToUint(max(depth, 0.0)));
}

// The count takes the place of the pixel's light, until that is worked out from it.
void countOverdraw(uint index) {
  if (hasAny(kViewFeatures, kViewOverdraw) && draw.colors != Address(0U)) {
    WordsToWrite counts = WordsToWrite(draw.colors);
    atomicAdd(counts.at[2U * index], 1U);
  }
}

#endif
