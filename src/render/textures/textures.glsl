// Sampling virtual textures with given derivatives. The hardware filters within a tile, whose border repeats the image;
// the choice and mix of levels, and other ways to wrap, are done here.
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

// By the axes of the pixel's ellipse (Heckbert, "Fundamentals of Texture Mapping and Image Warping", 1989). At the
// level below, the longer one is then at most twice the anisotropy in texels, which a tile's borders hold.
float levelOfDetail(Texture image, Spot spot) {
  const vec2 dx = spot.dx * vec2(image.size);
  const vec2 dy = spot.dy * vec2(image.size);
  const float mean = 0.5 * (dot(dx, dx) + dot(dy, dy));
  const float area = dx.x * dy.y - dx.y * dy.x;
  const float spread = sqrt(max(mean * mean - area * area, 0.0));
  const float squared = scene.anisotropy > 1.0
                            ? max(mean - spread, (mean + spread) / (scene.anisotropy * scene.anisotropy))
                            : max(dot(dx, dx), dot(dy, dy));
  // Put this way round, what is not a number gets the last level.
  return squared < 1.0e18 ? min(0.5 * log2(max(squared, 1.0)), float(image.last_level)) : float(image.last_level);
}

uvec2 texelAt(vec2 place, uvec2 size) { return min(uvec2(place), size - 1U); }

// Cuts a pixel's footprint off at the edges of a level, along the axes that do not repeat, so that no tap of the filter
// reaches round to the other side. All is in that level's texels.
Spot keepInside(Spot spot, vec2 size, bvec2 repeats) {
  const vec2 reach = max(0.5 * sqrt(spot.dx * spot.dx + spot.dy * spot.dy) - 0.5, 1.0e-3);
  const vec2 low = clamp(spot.uv - reach, vec2(0.5), size - 0.5);
  const vec2 high = clamp(spot.uv + reach, vec2(0.5), size - 0.5);
  const vec2 kept = mix(min((high - low) / (2.0 * reach), 1.0), vec2(1.0), repeats);
  return Spot(mix(0.5 * (low + high), spot.uv, repeats), spot.dx * kept, spot.dy * kept);
}

// Trilinear. Along an axis that repeats, the place is from 0 to 1; the others clamp.
// A level that is not resident hands its share on to the next, and the last is
// always there.
vec4 sampleTexture(uint word, Spot spot, bvec2 repeats) {
  const Texture image = openTexture(word);
  const float lod = levelOfDetail(image, spot);
  vec4 sum = vec4(0.0);
  float left = 1.0;
  [[dont_unroll]] for (uint level = uint(lod); level < image.last_level && left > 0.0; ++level) {
    const uvec2 size = sizeOfLevel(image, level);
    Spot texels = Spot(spot.uv * vec2(size), spot.dx * vec2(size), spot.dy * vec2(size));
    if (!all(repeats)) texels = keepInside(texels, vec2(size), repeats);
    const uvec2 texel = texelAt(texels.uv, size);
    const uint index = tileIndexOf(image, level, texel);
    const uint entry = loadTileWord(index);
    const bool is_finer = level == uint(lod);
    if (isResidentTile(entry)) {
      const float share = is_finer ? 1.0 - fract(lod) : left;
      sum += share * sampleTile(entry, texels.uv - vec2(texel & ~(kTileSide - 1U)), texels.dx, texels.dy);
      left -= share;
    }
    if (is_finer) requestTile(index, entry);
  }
  return left > 0.0 ? sum + left * lastLevelOf(image) : sum;
}

vec4 sampleRepeating(uint word, Spot spot) {
  return sampleTexture(word, Spot(fract(spot.uv), spot.dx, spot.dy), bvec2(true));
}

// The finest level that is resident at a place, from the one that it wants on.
uint residentLevel(uint word, Spot spot, out uint wanted) {
  const Texture image = openTexture(word);
  wanted = uint(levelOfDetail(image, spot));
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
  if (map.nearest != 0U) {
    const vec2 size = sizeOf(map.texture_word);
    if (max(length(spot.dx * size), length(spot.dy * size)) <= 1.0)
      spot = Spot((floor(spot.uv * size) + 0.5) / size, vec2(0.0), vec2(0.0));
  }
  return spot;
}

vec4 sampleMap(Map map, Uvs uvs) {
  return sampleTexture(map.texture_word, placeMap(map, uvs), equal(map.wrap, uvec2(kRepeatWrap)));
}

#endif
