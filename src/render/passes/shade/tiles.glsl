// The lists of tiles, one for each material shader. An entry is a column and a row, in 16 bits each.
#ifndef MYRIAD_TILES_GLSL
#define MYRIAD_TILES_GLSL

#include "render/shaders/visibility.glsl"

layout(buffer_reference, std430) buffer Tiles { uint at[]; };

uint tileIndex(uint shader, uint place) {
  const uvec2 tiles = (view.size + kShadeTile - 1U) / kShadeTile;
  return shader * tiles.x * tiles.y + place;
}

uint shaderOfPixel(uvec2 pixel) {
  if (!isDrawn(pixel)) return kPlainShader;
  return isImpostor(pixel) ? kImpostorShader : shaderOf(loadItem(kVisibleList, visibleOf(pixel)).x);
}

#endif
