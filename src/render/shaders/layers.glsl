// A blended fragment is not drawn with the rest, but shaded once all that is opaque has been. Each pixel keeps its
// nearest few in order, by a chain of atomics (Liu et al., "FreePipe", 2010). What falls off its end is a deep layer.
#ifndef MYRIAD_LAYERS_GLSL
#define MYRIAD_LAYERS_GLSL

#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_shader_atomic_int64 : require

#include "render/shaders/deep_layers.glsl"

layout(buffer_reference, std430) buffer PixelsToWrite { uint64_t at[]; };

uint64_t packFragment(float depth, uint id) { return packUint2x32(uvec2(id, floatBitsToUint(max(depth, 0.0)))); }

void insertLayer(uvec2 position, uvec2 layer) {
  PixelsToWrite layers = PixelsToWrite(draw.layers);
  uint64_t carried = packUint2x32(layer);
  for (uint i = 0U; i < kNearLayers && carried != 0U; ++i) {
    carried = min(carried, atomicMax(layers.at[layerIndex(i, pixelIndex(position))], carried));
    if (i == 0U && carried == 0U) noteBlended(position);
  }
  if (carried != 0U) addDeepLayer(position, unpackUint2x32(carried));
}

#endif
