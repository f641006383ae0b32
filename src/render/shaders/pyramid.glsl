// The depth pyramid (HZB): each texel holds the furthest depth of the pixels under it. Texels are whole powers of two
// of pixels, counted from the top left, so a view of any size maps onto them exactly.
#ifndef MYRIAD_PYRAMID_GLSL
#define MYRIAD_PYRAMID_GLSL

#include "render/shaders/view.glsl"

layout(buffer_reference, std430) buffer Texels { float at[]; };

uint texelIndex(uvec4 level, uint of_view, uvec2 texel) {
  return of_view * level.w + level.z + texel.y * level.x + texel.x;
}
uint texelIndex(uint level, uvec2 texel) { return texelIndex(draw.pyramid_levels[level], view_index, texel); }

// True if the 4 by 4 texels from `first` on, as far as they come before `last`, hold nothing as far as `depth`.
bool isBehindTexels(uint level, uvec2 first, uvec2 last, float depth) {
  float furthest = 1.0;
  for (uint y = 0U; y < 4U; ++y) {
    for (uint x = 0U; x < 4U; ++x)
      furthest = min(furthest, Texels(draw.pyramid).at[texelIndex(level, min(first + uvec2(x, y), last))]);
  }
  return depth < furthest;
}

// True if every pixel from `first` to `last` holds something nearer than `depth`.
bool isBehindPyramid(uvec2 first, uvec2 last, float depth) {
  // The finest level at which the pixels span at most four texels each way. Eight cull a twentieth more, which pays
  // where triangles are few.
  const uint span = max(last.x - first.x, last.y - first.y);
  const uint strides = kCapped && !kCasting ? 7U : 3U;
  const uint finest = kPyramidBaseShift + (kCasting ? kReceiverLevel : 0U);
  const uint shift = max(uint(findMSB(max((span + strides - 1U) / strides, 1U) - 1U) + 1), finest);
  const uint level = shift - kPyramidBaseShift;
  if (level >= kPyramidLevels) return false;

  bool is_behind = true;
  [[dont_unroll]] for (uint block = 0U; block < (strides > 3U ? 4U : 1U); ++block) {
    const uvec2 corner = (first >> shift) + 4U * uvec2(block % 2U, block / 2U);
    if (is_behind && all(lessThanEqual(corner, last >> shift)))
      is_behind = isBehindTexels(level, corner, last >> shift, depth);
  }
  return is_behind;
}

#endif
