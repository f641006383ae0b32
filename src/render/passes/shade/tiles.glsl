// The lists of tiles, one for each material shader. An entry is a column and a row, in 16 bits each.
#ifndef MYRIAD_TILES_GLSL
#define MYRIAD_TILES_GLSL

#include "render/shaders/visibility.glsl"

layout(buffer_reference, std430) buffer Tiles { uint at[]; };

uint tileIndex(uint shader, uint place) { return place * kShaderCount + shader; }

uint shaderOfPixel(uvec2 pixel) {
  if (depthOf(pixel) == 0.0) return kPlainShader;
  return isImpostor(pixel) ? kImpostorShader : shaderOf(loadItem(kVisibleList, visibleOf(pixel)).x);
}

#endif
