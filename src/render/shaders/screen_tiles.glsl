// Tiles of kShadeTile pixels a side, as lists name them. An entry is a column and a row, where the rows of each view
// follow those of the last.
#ifndef MYRIAD_SCREEN_TILES_GLSL
#define MYRIAD_SCREEN_TILES_GLSL

#include "render/shaders/visibility.glsl"

layout(buffer_reference, std430, buffer_reference_align = 4) buffer Tiles { uint at[]; };

const uint kTileColumnBits = 11U;

uvec2 tilesOfView() { return (draw.size + kShadeTile - 1U) / kShadeTile; }

uint packTile(uvec2 tile) { return tile.x | (view_index * tilesOfView().y + tile.y) << kTileColumnBits; }

// Selects an entry's view, and returns its tile.
uvec2 enterTile(uint entry) {
  const uint row = entry >> kTileColumnBits;
  selectView(row / tilesOfView().y);
  return uvec2(bitField(entry, 0U, kTileColumnBits), row - view_index * tilesOfView().y);
}

// Where the tile that has a pixel is marked, once it has a blended fragment.
uint blendedMarkOf(uvec2 position) {
  return (view_index * tilesOfView().y + position.y / kShadeTile) * tilesOfView().x + position.x / kShadeTile;
}

#endif
