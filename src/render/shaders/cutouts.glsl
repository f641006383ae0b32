// Masked and blended surfaces. A blended fragment is not drawn with the rest: each pixel keeps its nearest few, in
// order, by a chain of atomics (Liu et al., "FreePipe", 2010), and they are shaded once all that is opaque has been.
#ifndef MYRIAD_CUTOUTS_GLSL
#define MYRIAD_CUTOUTS_GLSL

#include "render/shaders/opacity.glsl"
#include "render/shaders/screen.glsl"

void insertLayer(uint index, uint64_t fragment) {
  PixelsToWrite layers = PixelsToWrite(view.layers);
  for (uint layer = 0U; layer < kBlendLayers && fragment != 0U; ++layer) {
    fragment = min(fragment, atomicMax(layers.at[layerIndex(layer, index)], fragment));
  }
}

#endif
