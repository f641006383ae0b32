// As layers.glsl, without 64-bit atomics. Blended surfaces are drawn twice: first to sort their depths, and then for
// each to find its own and put its id beside it (Kubisch, "Order Independent Transparency in OpenGL 4.x", 2014).
#ifndef MYRIAD_NARROW_LAYERS_GLSL
#define MYRIAD_NARROW_LAYERS_GLSL

#include "render/shaders/visibility.glsl"

void insertLayer(uint index, float depth, uint id) {
  Colors words = Colors(view.layers);
  uint bits = depth > 0.0 ? floatBitsToUint(depth) : 0U;
  for (uint layer = 0U; layer < kBlendLayers && bits != 0U; ++layer) {
    const uint word = 2U * layerIndex(layer, index);
    if (pass.step == kNamingStep) {
      if (words.at[word + 1U] == bits) atomicMax(words.at[word], id);
    } else {
      const uint found = atomicMax(words.at[word + 1U], bits);
      bits = found == bits ? 0U : min(found, bits);
    }
  }
}

#endif
