// The blended fragments of a view. Each pixel keeps its nearest few in planes that are like the visibility buffer, and
// all the rest, its deep layers, in a linked list.
//
// Most of a picture has none, so the tiles of pixels that do are marked and listed.
//
// The lists' nodes come from a pool for each level of a lattice. A pixel's level is the largest power of two that
// divides both its coordinates. Coarse levels have few pixels, so their lists are whole long after the finest level has
// run out of nodes, and its pixels then borrow from those.
#ifndef MYRIAD_LAYOUT_LAYERS_H
#define MYRIAD_LAYOUT_LAYERS_H

#include "layout/portable.h"

MYR_LAYOUT_BEGIN

MYR_CONST uint kNearLayers = 4U;
MYR_CONST uint kDeepLevels = 7U;
MYR_CONST uint kNoNode = 0U;

// NOLINTBEGIN(modernize-avoid-c-arrays): GLSL has no other kind
struct DeepCounts {
  uint workgroups[3];  // an indirect dispatch over the tiles that have blended fragments
  uint if_shared[3];   // the same, but for the last, which stays 0 unless a level runs out of nodes
  uint tile_vertices;  // starts the four words of an indirect draw of those tiles
  uint tile_count;
  uint firsts[2];
  uint nodes[kDeepLevels];  // with those that did not fit
  uint any;                 // 1 if there is a deep layer
  uint unused[2];
};
// NOLINTEND(modernize-avoid-c-arrays)

struct DeepList {
  uint first;  // node
  uint count;  // with those that did not fit
};

struct DeepNode {
  uint name;  // its fragment's id, plus one
  uint key;   // the bits of its depth; with MSAA, the lowest say which samples it covers
  uint next;
};

// A pixel sorts and empties its own list, unless others may borrow it. Then these steps go over them all.
MYR_CONST uint kSortingStep = 0U;
MYR_CONST uint kEmptyingStep = 1U;

// The variants of the shader that blends over the host's attachment. Glass, which tints, takes the last two.
MYR_CONST uint kCoveringDraw = 0U;
MYR_CONST uint kTintingDraw = 1U;
MYR_CONST uint kAddingDraw = 2U;

MYR_LAYOUT_END
#endif
