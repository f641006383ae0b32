// As layers.glsl, without 64-bit atomics. Blended surfaces are drawn twice: first to sort their keys, and then for each
// to find its own and put its name beside it (Kubisch, "Order Independent Transparency in OpenGL 4.x", 2014). Names go
// down a chain too, through the layers that share a key.
#ifndef MYRIAD_NARROW_LAYERS_GLSL
#define MYRIAD_NARROW_LAYERS_GLSL

#include "render/shaders/deep_layers.glsl"

void insertLayer(uvec2 position, uvec2 layer) {
  WordsToWrite words = WordsToWrite(draw.layers);
  const bool names = pass.step == kNamingStep;
  uint carried = names ? layer.x : layer.y;
  for (uint i = 0U; i < kNearLayers && carried != 0U; ++i) {
    const uint word = 2U * layerIndex(i, pixelIndex(position));
    if (names && words.at[word + 1U] != layer.y) continue;
    carried = min(carried, atomicMax(words.at[names ? word : word + 1U], carried));
    if (i == 0U && carried == 0U && !names) noteBlended(position);
  }
  if (names && carried != 0U) addDeepLayer(position, uvec2(carried, layer.y));
}

#endif
