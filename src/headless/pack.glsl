// Takes each pixel of each view from its place in a target's image to its place in an array.
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_samplerless_texture_functions : require

#include "headless/pack.h"

layout(local_size_x = kPackTile, local_size_y = kPackRows) in;

layout(push_constant) uniform Arguments { PackArguments pack; };

layout(buffer_reference, std430, buffer_reference_align = 4) restrict writeonly buffer Words { uint at[]; };

// Whoever includes this defines it. `pixel` has the view in its Z, and `texel` is its place in the image.
void packPixel(uvec3 pixel, ivec2 texel);

// Writes the first `count` words.
void store(uvec3 pixel, uvec4 words, uint count) {
  const uint first = ((pixel.z * pack.size.y + pixel.y) * pack.size.x + pixel.x) * count;
  Words array = Words(pack.array);
  for (uint i = 0U; i < count; ++i) array.at[first + i] = words[i];
}

void main() {
  const uvec2 corner = uvec2(gl_WorkGroupID.z / pack.rows, gl_WorkGroupID.z % pack.rows) * pack.size;
  for (uint row = 0U; row < kPackTile; row += kPackRows) {
    const uvec2 pixel = gl_WorkGroupID.xy * kPackTile + gl_LocalInvocationID.xy + uvec2(0U, row);
    if (all(lessThan(pixel, pack.size))) packPixel(uvec3(pixel, gl_WorkGroupID.z), ivec2(corner + pixel));
  }
}
