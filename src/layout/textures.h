// Virtual textures. Each level of an image is cut into **tiles**, and those that are resident lie in a few large
// images, the **chunks**. One table of words says where.
//
// A **texture word** is where a texture's run of that table starts: two words of header, and then an entry for each
// tile, level by level from the finest. The last level, of one texel, is in the header, so it is always there.
#ifndef MYRIAD_LAYOUT_TEXTURES_H
#define MYRIAD_LAYOUT_TEXTURES_H

#include "layout/geometry.h"

MYR_LAYOUT_BEGIN

MYR_CONST uint kNoTexture = 0U;

MYR_CONST uint kTileShift = 7U;
MYR_CONST uint kTileSide = 1U << kTileShift;
// Texels around a tile that repeat its neighbours: as far as the widest anisotropic filter reaches.
MYR_CONST uint kTileBorder = 8U;
MYR_CONST uint kTextureChunks = 16U;
// Tiles lie in a chunk at multiples of this many texels.
MYR_CONST uint kChunkUnit = 24U;

// The header: its width and height, less one : 14 each, and whether it is of colour : 1; then its last level.
MYR_CONST uint kTextureHeaderWords = 2U;
MYR_FUNCTION uint packTextureShape(uvec2 size, bool is_color) {
  return (size.x - 1U) | ((size.y - 1U) << 14U) | (is_color ? 1U << 28U : 0U);
}
MYR_FUNCTION uvec2 textureSizeOf(uint shape) { return uvec2(bitField(shape, 0U, 14U), bitField(shape, 14U, 14U)) + 1U; }
MYR_FUNCTION bool isColorTexture(uint shape) { return bitField(shape, 28U, 1U) != 0U; }

MYR_FUNCTION uvec2 tilesAcross(uvec2 level_size) { return (level_size + (kTileSide - 1U)) >> kTileShift; }

// Where a level's entries start, after the header. Each has room for half as many as the one before, and one more.
// `span` is the tiles of the finest level, each way rounded up to a power of two.
MYR_FUNCTION uint firstTileEntry(uint span, uint level) { return (2U * span) - ((2U * span) >> level) + level; }

// An entry: a stamp : 8, which shaders set as they ask for it; its column plus one : 10, or 0 if it is not resident;
// its row : 10; and its chunk : 4.
MYR_CONST uint kTileStampMask = 0xFFU;
// The entry of a tile that is never loaded, since a coarser level shows the same.
MYR_CONST uint kNeedlessTile = 1U << 18U;
MYR_FUNCTION uint packTileEntry(uint chunk, uvec2 units) {
  return ((units.x + 1U) << 8U) | (units.y << 18U) | (chunk << 28U);
}
MYR_FUNCTION bool isResidentTile(uint entry) { return (entry & (0x3FFU << 8U)) != 0U; }
// Neither resident nor needless.
MYR_FUNCTION bool isMissingTile(uint entry) { return entry <= kTileStampMask; }
MYR_FUNCTION uint chunkOfTile(uint entry) { return entry >> 28U; }
MYR_FUNCTION uvec2 cornerOfTile(uint entry) {
  return uvec2(bitField(entry, 8U, 10U) - 1U, bitField(entry, 18U, 10U)) * kChunkUnit;
}

// A request is the index of an entry, with this mark if the tile was missing.
MYR_CONST uint kMissingTile = 1U << 31U;
MYR_CONST uint kMostTileRequests = 1U << 15U;  // of a frame; the rest wait for the next

MYR_LAYOUT_END
#endif
