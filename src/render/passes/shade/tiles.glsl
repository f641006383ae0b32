// The lists of tiles, one for each material shader. An entry is a column and a row, where the rows of each view follow
// those of the last.
#ifndef MYRIAD_TILES_GLSL
#define MYRIAD_TILES_GLSL

#include "render/shaders/visibility.glsl"

layout(buffer_reference, std430) buffer Tiles { uint at[]; };

const uint kTileColumnBits = 11U;

uvec2 tilesOfView() { return (draw.size + kShadeTile - 1U) / kShadeTile; }

uint tileIndex(uint shader, uint place) { return shader * tilesOfView().x * tilesOfView().y * draw.view_count + place; }

uint packTile(uvec2 tile) { return tile.x | (view_index * tilesOfView().y + tile.y) << kTileColumnBits; }

// Selects an entry's view, and returns its tile.
uvec2 enterTile(uint entry) {
  const uint row = entry >> kTileColumnBits;
  selectView(row / tilesOfView().y);
  return uvec2(bitField(entry, 0U, kTileColumnBits), row - view_index * tilesOfView().y);
}

uint shaderOfPixel(uvec2 pixel) {
  if (!isDrawn(pixel)) return kPlainShader;
  return isImpostor(pixel) ? kImpostorShader : shaderOfVisible(visibleOf(pixel));
}

#endif
