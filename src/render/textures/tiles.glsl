// Finds a texture's tiles in the table of layout/textures.h, asks for them, and reads the chunks that they lie in.
#ifndef MYRIAD_TEXTURE_TILES_GLSL
#define MYRIAD_TEXTURE_TILES_GLSL

#include "myriad/shaders/lighting.glsl"
#include "render/scene/scene.glsl"

layout(set = 0, binding = 5) uniform texture2D texture_chunks[kTextureChunks];
layout(set = 0, binding = 6) uniform sampler texture_sampler;

layout(buffer_reference, std430, buffer_reference_align = 4) coherent buffer LiveWords { uint at[]; };

// Whether this thread has had to do with a coarser tile than it wanted.
bool has_missed_tile = false;

struct Texture {
  uint word;
  uvec2 size;
  uint span;        // as firstTileEntry takes it
  uint last_level;  // which has no tiles
};

uint loadTileWord(uint index) { return Words(scene.tile_table).at[index]; }

Texture openTexture(uint word) {
  const uvec2 size = textureSizeOf(loadTileWord(word));
  const ivec2 shifts = findMSB((size - 1U) >> kTileShift) + 1;
  return Texture(word, size, 1U << (shifts.x + shifts.y), uint(findMSB(size.x | size.y)));
}

vec4 lastLevelOf(Texture image) {
  const vec4 texel = unpackUnorm4x8(loadTileWord(image.word + 1U));
  return isColorTexture(loadTileWord(image.word)) ? vec4(myrSrgbToLinear(texel.rgb), texel.a) : texel;
}

uvec2 sizeOfLevel(Texture image, uint level) { return max(image.size >> level, 1U); }

// Of the entry for the tile that has a texel of a level.
uint tileIndexOf(Texture image, uint level, uvec2 texel) {
  const uvec2 tile = texel >> kTileShift;
  return image.word + kTextureHeaderWords + firstTileEntry(image.span, level) +
         tile.y * tilesAcross(sizeOfLevel(image, level)).x + tile.x;
}

// Tells streaming that a tile is wanted. Its entry's stamp lets only the first thread through, so most cost nothing.
void requestTile(uint index, uint entry) {
  const bool is_resident = !isMissingTile(entry);
  const uint stamped = (entry & ~kTileStampMask) | (is_resident ? scene.resident_stamp : scene.missing_stamp);
  has_missed_tile = has_missed_tile || !is_resident;
  if (entry == stamped) return;
  // That came through a cache, which may be behind.
  LiveWords table = LiveWords(scene.tile_table);
  entry = table.at[index];
  if (entry == stamped || atomicCompSwap(table.at[index], entry, stamped) != entry) return;

  LiveWords counter = LiveWords(scene.tile_counter);
  LiveWords requests = LiveWords(scene.tile_requests);
  const uint place = atomicAdd(counter.at[0], 1U) - scene.first_tile_request;
  if (place < kMostTileRequests) {
    requests.at[place] = index | (is_resident ? 0U : kMissingTile);
  } else {
    atomicAdd(counter.at[0], ~0U);
    atomicExchange(table.at[index], entry);
  }
}

// Constant indices need no descriptor indexing.
#define CHUNK_CASE(i, read, place, level) \
  case i:                                 \
    return read(sampler2D(texture_chunks[i], texture_sampler), place, level);
#define FOUR_CASES(i, read, a, b) \
  CHUNK_CASE(i, read, a, b) CHUNK_CASE(i + 1U, read, a, b) CHUNK_CASE(i + 2U, read, a, b) CHUNK_CASE(i + 3U, read, a, b)
#define ALL_CASES(read, a, b) \
  FOUR_CASES(0U, read, a, b) FOUR_CASES(4U, read, a, b) FOUR_CASES(8U, read, a, b) FOUR_CASES(12U, read, a, b)

// `inside` is from the corner of the tile's own texels.
vec4 fetchTile(uint entry, uvec2 inside) {
  const ivec2 place = ivec2(cornerOfTile(entry) + kTileBorder + inside);
  switch (chunkOfTile(entry)) { ALL_CASES(texelFetch, place, 0) }
  return vec4(0.0);
}

// A GPU's filter has places on this grid of texels. Sums of them are exact, so no tap depends on where its tile lies.
vec2 onFilterGrid(vec2 texels) { return roundEven(texels * 256.0) / 256.0; }

// Bilinear, at a place in a chunk's own texels.
vec4 sampleChunk(uint chunk, vec2 place) {
  switch (chunk) { ALL_CASES(textureLod, place, 0.0) }
  return vec4(0.0);
}

#endif
