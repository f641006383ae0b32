// Makes kPyramidStepLevels levels of the depth pyramid, from level `pass.step` on. Each thread reduces one texel of
// the first from the visibility buffer or the level below; the workgroup then halves its tile in shared memory.
#version 460

#include "render/shaders/pyramid.glsl"
#include "render/shaders/visibility.glsl"

layout(local_size_x = kPyramidTile, local_size_y = kPyramidTile) in;

layout(buffer_reference, std430) restrict readonly buffer PixelPairs { uvec4 at[]; };

shared float tile[kPyramidTile][kPyramidTile];

uvec2 lastTexel(uint level) { return (draw.size - 1U) >> (level + kPyramidBaseShift); }
bool isInside(uint level, uvec2 texel) { return all(lessThanEqual(texel, lastTexel(level))); }

void storeTexel(uint level, uvec2 texel, float depth) {
  Texels texels = Texels(draw.pyramid);
  texels.at[texelIndex(level, texel)] = depth;
}

// The visibility buffer is padded to whole texels. Depths are not negative, so they compare as integers.
float reducePixels(uvec2 texel) {
  uint furthest = 0xFFFFFFFFU;
  for (uint row = 0U; row < 4U; ++row) {
    const uint y = min(4U * texel.y + row, draw.size.y - 1U);
    const uint pair = pixelIndex(uvec2(4U * texel.x, y)) / 2U;
    const uvec4 depths = uvec4(PixelPairs(draw.pixels).at[pair].yw, PixelPairs(draw.pixels).at[pair + 1U].yw);
    const uvec4 on_screen = mix(depths.xxxx, depths, lessThan(4U * texel.x + uvec4(0U, 1U, 2U, 3U), draw.size.xxxx));
    furthest = min(furthest, min(min(on_screen.x, on_screen.y), min(on_screen.z, on_screen.w)));
  }
  return uintBitsToFloat(furthest);
}

float reduceTexels(uint level, uvec2 texel) {
  float furthest = 1.0;
  for (uint i = 0U; i < 4U; ++i) {
    const uvec2 below = min(2U * texel + uvec2(i % 2U, i / 2U), lastTexel(level - 1U));
    furthest = min(furthest, Texels(draw.pyramid).at[texelIndex(level - 1U, below)]);
  }
  return furthest;
}

void main() {
  selectView(gl_WorkGroupID.z);
  const uvec2 texel = gl_GlobalInvocationID.xy;
  const uvec2 local = gl_LocalInvocationID.xy;
  float furthest = 1.0;
  if (isInside(pass.step, texel)) {
    furthest = pass.step == 0U ? reducePixels(texel) : reduceTexels(pass.step, texel);
    storeTexel(pass.step, texel, furthest);
  }
  tile[local.y][local.x] = furthest;

  for (uint up = 1U; up < kPyramidStepLevels; ++up) {
    barrier();
    const uint apart = 1U << (up - 1U);
    if (local % (2U * apart) == uvec2(0U)) {
      furthest = min(min(furthest, tile[local.y][local.x + apart]),
                     min(tile[local.y + apart][local.x], tile[local.y + apart][local.x + apart]));
      tile[local.y][local.x] = furthest;
      if (isInside(pass.step + up, texel >> up)) storeTexel(pass.step + up, texel >> up, furthest);
    }
  }
}
