// What becomes of a fragment, in either rasteriser.
#ifndef MYRIAD_FRAGMENT_GLSL
#define MYRIAD_FRAGMENT_GLSL

#include "render/shaders/cutouts.glsl"

// Only the pipelines of bins that can hold cutouts are given this feature.
const bool kMayCutOut = (kFeatures & kCutoutsFeature) != 0U;
// Set where the cluster has no cutouts.
const uint kNoMaterial = 0U;

// Whether something nearer has been drawn already. Sampling a texture costs far more than this look.
bool isCovered(uvec2 position, float depth) {
  return !kCasting && (kFeatures & kOverdrawFeature) == 0U && depth * 1.0001 < depthOf(loadPixel(position));
}

// `id` is what fragmentId gave.
void writeSolid(uint index, float depth, uint id) {
  if (kCasting) {
    Colors depths = Colors(view.pixels);
    atomicMax(depths.at[id + index], floatBitsToUint(max(depth, 0.0)));
    return;
  }
  PixelsToWrite pixels = PixelsToWrite(view.pixels);
  atomicMax(pixels.at[index], packFragment(depth, id));
  if ((kFeatures & kOverdrawFeature) != 0U && view.colors != Address(0U)) {
    Colors counts = Colors(view.colors);
    atomicAdd(counts.at[index], 1U);
  }
}

void writeFragment(uint index, float depth, uint id, uint opacity) {
  if (opacity == kSolid) writeSolid(index, depth, id);
  if (opacity == kTranslucent) insertLayer(index, packFragment(depth, id));
}

#endif
