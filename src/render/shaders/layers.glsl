// A blended fragment is not drawn with the rest: each pixel keeps its nearest few, in order, by a chain of atomics (Liu
// et al., "FreePipe", 2010), and they are shaded once all that is opaque has been.
#ifndef MYRIAD_LAYERS_GLSL
#define MYRIAD_LAYERS_GLSL

#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_shader_atomic_int64 : require

#include "render/shaders/visibility.glsl"

layout(buffer_reference, std430) buffer PixelsToWrite { uint64_t at[]; };

uint64_t packFragment(float depth, uint id) { return packUint2x32(uvec2(id, floatBitsToUint(max(depth, 0.0)))); }

void insertLayer(uint index, float depth, uint id) {
  PixelsToWrite layers = PixelsToWrite(view.layers);
  uint64_t fragment = packFragment(depth, id);
  for (uint layer = 0U; layer < kBlendLayers && fragment != 0U; ++layer) {
    fragment = min(fragment, atomicMax(layers.at[layerIndex(layer, index)], fragment));
  }
}

#endif
