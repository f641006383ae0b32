// Sorts tiles of pixels by material shader. A tile is listed for each shader that any of its pixels needs; the sky
// counts as plain.
#version 460

#include "render/passes/shade/shader_tiles.glsl"
#include "render/shaders/queues.glsl"

const uint kTiles = kClassifyTiles * kClassifyTiles;
const uint kSide = kClassifyTiles * kShadeTile;
const uint kRowsAtOnce = 4U;
layout(local_size_x = kSide * kRowsAtOnce) in;

shared uint shaders_of_tile[kTiles];

void main() {
  selectView(gl_WorkGroupID.z);
  const uint thread = gl_LocalInvocationIndex;
  if (thread < kTiles) shaders_of_tile[thread] = 0U;
  barrier();
  for (uint tile_row = 0U; tile_row < kClassifyTiles; ++tile_row) {
    uint shaders = 0U;
    for (uint row = 0U; row < kShadeTile; row += kRowsAtOnce) {
      const uvec2 position =
          gl_WorkGroupID.xy * kSide + uvec2(thread % kSide, tile_row * kShadeTile + row + thread / kSide);
      if (all(lessThan(position, draw.size))) shaders |= 1U << shaderOfPixel(loadPixel(position));
    }
    atomicOr(shaders_of_tile[tile_row * kClassifyTiles + thread % kSide / kShadeTile], shaders);
  }
  barrier();

  Tiles lists = Tiles(draw.tiles);
  const uvec2 tile = gl_WorkGroupID.xy * kClassifyTiles + uvec2(thread % kClassifyTiles, thread / kClassifyTiles);
  const uint own = thread < kTiles ? shaders_of_tile[thread % kTiles] : 0U;
  for (uint shaders = subgroupOr(own); shaders != 0U; shaders &= shaders - 1U) {
    const uint shader = uint(findLSB(shaders));
    const bool needed = (own & (1U << shader)) != 0U;
    const uint place = takePlace(needed, shaderQueue(shader), 1U, kMaxWorkgroups);
    if (needed) lists.at[tileIndex(shader, place)] = packTile(tile);
  }
}
