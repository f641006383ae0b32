// What becomes of a fragment, in either of the desktop tier's rasterisers.
#ifndef MYRIAD_FRAGMENT_GLSL
#define MYRIAD_FRAGMENT_GLSL

// First, because it enables extensions.
#include "render/shaders/layers.glsl"

#include "render/shaders/counts.glsl"
#include "render/shaders/opacity.glsl"

// Whether something nearer has been drawn already. Sampling a texture costs far more than this look.
bool isCovered(uvec2 position, float depth) {
  return !kCasting && !hasAny(kViewFeatures, kViewOverdraw) && depth * 1.0001 < depthOf(loadPixel(position));
}

void writeSolid(uint index, float depth, uint id) {
  if (kCasting) {
    writeCaster(index, depth);
    return;
  }
  PixelsToWrite pixels = PixelsToWrite(draw.pixels);
  atomicMax(pixels.at[index], packFragment(depth, id));
  countOverdraw(index);
}

void writeFragment(uvec2 position, float depth, uint id, uint opacity) {
  if (opacity == kSolid) writeSolid(pixelIndex(position), depth, id);
  if (kMayBlend && opacity == kTranslucent) insertLayer(position, makeLayer(id, depth, 1U));
}

#endif
