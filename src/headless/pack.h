// What the shaders that turn a target's images into arrays share with C++.
#ifndef MYRIAD_HEADLESS_PACK_H
#define MYRIAD_HEADLESS_PACK_H

#include "layout/portable.h"

MYR_LAYOUT_BEGIN

// A workgroup takes a square of pixels, a few rows at a time: a GPU starts threads more slowly than it moves pixels.
MYR_CONST uint kPackTile = 32U;
MYR_CONST uint kPackRows = 4U;

// The arrays of MyrRenderDesc.
MYR_CONST uint kPackColor = 0U;
MYR_CONST uint kPackLinearColor = 1U;
MYR_CONST uint kPackDepth = 2U;
MYR_CONST uint kPackNormals = 3U;
MYR_CONST uint kPackPositions = 4U;
MYR_CONST uint kPackMotion = 5U;
MYR_CONST uint kPackUserData = 6U;
MYR_CONST uint kPackMaterials = 7U;
// Both of those for each pixel, as myrReadTarget gives them.
MYR_CONST uint kPackIds = 8U;

// A pixel at (x, y) from the top left of its view, with a depth d, shows the point
// `eye + d * forward + (corner + x * right + y * down) * (is_perspective ? d : 1)`. No w is used.
struct PixelRays {
  vec3 eye;
  uint is_perspective;
  vec4 forward;
  vec4 corner;
  vec4 right;
  vec4 down;
};

struct PackArguments {
  Address array;
  Address rays;  // of each view, for positions
  uvec2 size;    // of a view
  uint rows;     // of views, in the image
  uint kind;
};

MYR_LAYOUT_END
#endif
