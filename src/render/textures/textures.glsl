// Sampling virtual textures with given derivatives. The hardware takes bilinear taps within a tile, whose border
// repeats the image. Placing those taps, the choice and mix of levels, and other ways to wrap are done here. A GPU's
// anisotropic filter would place them in fractions of a chunk, and so round them by where the tile happens to lie.
#ifndef MYRIAD_TEXTURES_GLSL
#define MYRIAD_TEXTURES_GLSL

#include "render/textures/tiles.glsl"

// A place on an image, and its change to the next pixel right and down.
struct Spot {
  vec2 uv;
  vec2 dx;
  vec2 dy;
};

// The same for two sets of UVs: the first, and whichever other is wanted.
struct Uvs {
  vec4 at;
  vec4 dx;
  vec4 dy;
};

Spot pickSet(Uvs uvs, uint uv_set) {
  return uv_set == 0U ? Spot(uvs.at.xy, uvs.dx.xy, uvs.dy.xy) : Spot(uvs.at.zw, uvs.dx.zw, uvs.dy.zw);
}

vec2 sizeOf(uint word) { return vec2(openTexture(word).size); }

// Of the finest level of a texture that keeps all of that resident.
vec4 fetchTexel(uint word, uvec2 texel) {
  return fetchTile(loadTileWord(tileIndexOf(openTexture(word), 0U, texel)), texel % kTileSide);
}

// A pixel on an image, as a row of trilinear taps.
struct TapRow {
  float lod;
  float taps;   // at most; a level needs no more than one a texel
  float reach;  // of the whole row, in the finest texels
  vec2 span;    // the same, in UVs
};

// By the axes of the pixel's ellipse (Heckbert, "Fundamentals of Texture Mapping and Image Warping", 1989). At the
// level below, the longer one is then at most twice the anisotropy in texels, which a tile's borders hold.
TapRow tapRowOf(Texture image, Spot spot, float anisotropy) {
  const vec2 dx = spot.dx * vec2(image.size);
  const vec2 dy = spot.dy * vec2(image.size);
  const vec2 extents = dx * dx + dy * dy;
  const vec2 skew = vec2(0.5 * (extents.x - extents.y), dx.x * dx.y + dy.x * dy.y);
  const float mean = 0.5 * (extents.x + extents.y);
  const float spread = length(skew);
  const float longer = mean + spread;  // both axes are squared
  const float width = max(
      anisotropy > 1.0 ? max(mean - spread, longer / (anisotropy * anisotropy)) : max(dot(dx, dx), dot(dy, dy)), 1.0);
  // Put this way round, what is not a number gets the last level.
  if (!(longer < 1.0e18)) return TapRow(float(image.last_level), 1.0, 0.0, vec2(0.0));

  const float taps = clamp(round(sqrt(longer / width)), 1.0, scene.anisotropy);
  const vec2 axis = skew.x > 0.0 ? vec2(spread + skew.x, skew.y) : vec2(skew.y, spread - skew.x);
  return TapRow(min(0.5 * log2(width), float(image.last_level)), taps, sqrt(longer),
                taps > 1.0 ? normalize(axis) * sqrt(longer) / vec2(image.size) : vec2(0.0));
}

uvec2 texelAt(vec2 place, uvec2 size) { return min(uvec2(place), size - 1U); }

// The mean of a row of taps around `place`, in the texels of a level whose tile starts at `corner`.
vec4 sampleLevel(uint entry, uint level, vec2 corner, vec2 place, vec2 size, TapRow row, bvec2 repeats) {
  const vec2 origin = vec2(cornerOfTile(entry) + kTileBorder);
  const vec2 end = size - corner;
  const vec2 low = origin + 0.5 - mix(corner, vec2(kTileBorder), repeats);
  const vec2 high = origin - 0.5 + mix(end, min(end, float(kTileSide)) + float(kTileBorder), repeats);
  const float taps = clamp(round(ldexp(row.reach, -int(level))), 1.0, row.taps);
  const vec2 step = onFilterGrid(row.span * size / taps);
  vec2 tap = origin + onFilterGrid(place - corner - 0.5 * (taps - 1.0) * step);
  vec4 sum = vec4(0.0);
  [[dont_unroll]] for (float i = 0.0; i < taps; ++i, tap += step)
    sum += sampleChunk(chunkOfTile(entry), clamp(tap, low, high));
  return sum / taps;
}

// Along an axis that repeats, the place is from 0 to 1; the others clamp. A level that is not resident hands its share
// on to the next, and the last is always there.
//
// One that is `sharp` reads the level that the most taps would, however few the device takes. It then aliases along its
// ellipse, but takes no colour from beside that.
vec4 sampleTexture(uint word, Spot spot, bvec2 repeats, bool sharp) {
  const Texture image = openTexture(word);
  const TapRow row = tapRowOf(image, spot, sharp ? float(kTileBorder) : scene.anisotropy);
  vec4 sum = vec4(0.0);
  float left = 1.0;
  [[dont_unroll]] for (uint level = uint(row.lod); level < image.last_level && left > 0.0; ++level) {
    const uvec2 size = sizeOfLevel(image, level);
    const vec2 place = spot.uv * vec2(size);
    const uvec2 texel = texelAt(clamp(place, vec2(0.0), vec2(size)), size);
    const uint index = tileIndexOf(image, level, texel);
    const uint entry = loadTileWord(index);
    const bool is_finer = level == uint(row.lod);
    if (isResidentTile(entry)) {
      const float share = is_finer ? 1.0 - fract(row.lod) : left;
      sum += share * sampleLevel(entry, level, vec2(texel & ~(kTileSide - 1U)), place, vec2(size), row, repeats);
      left -= share;
    }
    // Streaming brings the coarser tiles unasked, but a view that met one missing must not count as complete.
    if (is_finer || isMissingTile(entry)) requestTile(index, entry);
  }
  return left > 0.0 ? sum + left * lastLevelOf(image) : sum;
}

vec4 sampleTexture(uint word, Spot spot, bvec2 repeats) { return sampleTexture(word, spot, repeats, false); }

vec4 sampleRepeating(uint word, Spot spot) {
  return sampleTexture(word, Spot(fract(spot.uv), spot.dx, spot.dy), bvec2(true));
}

// The finest level that is resident at a place, from the one that it wants on.
uint residentLevel(uint word, Spot spot, out uint wanted) {
  const Texture image = openTexture(word);
  wanted = uint(tapRowOf(image, spot, scene.anisotropy).lod);
  uint level = wanted;
  for (; level < image.last_level; ++level) {
    const uvec2 size = sizeOfLevel(image, level);
    const uint index = tileIndexOf(image, level, texelAt(clamp(spot.uv, 0.0, 1.0) * vec2(size), size));
    if (level == wanted) requestTile(index, loadTileWord(index));
    if (isResidentTile(loadTileWord(index))) break;
    if (level == wanted && !isMissingTile(loadTileWord(index))) ++wanted;
  }
  return level;
}

// Where a map is read, as sampleTexture takes it.
Spot placeMap(Map map, Uvs uvs) {
  const Spot given = pickSet(uvs, map.uv_set);
  const mat2 linear = mat2(map.linear);
  Spot spot = Spot(linear * given.uv + map.offset, linear * given.dx, linear * given.dy);
  if (map.wrap == uvec2(kRepeatWrap)) {
    spot.uv = fract(spot.uv);
  } else {
    const bvec2 mirrors = equal(map.wrap, uvec2(kMirrorWrap));
    const vec2 folded = mod(spot.uv, 2.0) - 1.0;
    const vec2 flip = mix(vec2(1.0), 1.0 - 2.0 * step(0.0, folded), mirrors);
    const vec2 inside = mix(spot.uv, 1.0 - abs(folded), mirrors);
    spot = Spot(mix(inside, fract(spot.uv), equal(map.wrap, uvec2(kRepeatWrap))), spot.dx * flip, spot.dy * flip);
  }
  if (hasAny(map.traits, kNearestMap)) {
    const vec2 size = sizeOf(map.texture_word);
    if (max(length(spot.dx * size), length(spot.dy * size)) <= 1.0)
      spot = Spot((floor(spot.uv * size) + 0.5) / size, vec2(0.0), vec2(0.0));
  }
  return spot;
}

vec4 sampleMap(Map map, Uvs uvs, bool sharp) {
  return sampleTexture(map.texture_word, placeMap(map, uvs), equal(map.wrap, uvec2(kRepeatWrap)), sharp);
}

vec4 sampleMap(Map map, Uvs uvs) { return sampleMap(map, uvs, false); }

#endif
