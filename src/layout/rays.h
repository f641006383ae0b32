// Ray queries, and the BVH over all instances that they traverse.
#ifndef MYRIAD_LAYOUT_RAYS_H
#define MYRIAD_LAYOUT_RAYS_H

#include "layout/geometry.h"

MYR_LAYOUT_BEGIN

struct QueryRay {
  vec3 origin;
  float range;
  vec3 origin_rest;  // what that float leaves out
  uint ignore;
  vec3 direction;   // of unit length
  float max_error;  // metres; 0 for full detail
  uvec2 unused;
  uint layers;
  uint world;
};

MYR_CONST uint kNoBone = 0xFFFFFFFFU;

struct QueryHit {
  vec3 normal;
  float range;
  uint instance;  // plus one; 0 for nothing
  uint material;
  uint bone;
  float error;
  uvec3 unused;
  uint coarse;
};

// Views ask for pages with priorities above 1. Precise rays come before them all, and other rays after.
MYR_CONST float kUrgentPriority = 1.0e32F;
MYR_CONST float kCasualPriority = 0.25F;

// The tree is rows of these boxes, in the world. The first has the instances, sorted by cell; each later one has a box
// for every kMaxChildren of the row before.
struct TreeBox {
  vec3 least;
  uint instance;
  vec3 most;
  uint unused;
};

MYR_CONST uint kTreeRows = 5U;
MYR_CONST uint kTreeThreads = 128U;
// Cells are counted in blocks, and there are as many blocks as cells in each.
MYR_CONST uint kBlockBits = 9U;
MYR_CONST uint kBlockCells = 1U << kBlockBits;
MYR_CONST uint kTreeCells = kBlockCells * kBlockCells;

// The steps that build it. Without the first six, the instances keep their order.
MYR_CONST uint kSpanCells = 0U;
MYR_CONST uint kPickCells = 1U;
MYR_CONST uint kCountCells = 2U;
MYR_CONST uint kSumCells = 3U;
MYR_CONST uint kSumBlocks = 4U;
MYR_CONST uint kSpreadCells = 5U;
MYR_CONST uint kBoundInstances = 6U;
MYR_CONST uint kBoundRow = 7U;

// NOLINTBEGIN(modernize-avoid-c-arrays): GLSL has no other kind
struct Queries {
  uvec4 rows[kTreeRows];  // count, first box
  Address rays;
  Address hits;
  Address boxes;
  Address cells;  // a TreeBox that they span, then a word for each, and one for each block
  Address ranks;  // for each instance, its place on the curve, and in its cell
  uint ray_count;
  uint top_row;
};
// NOLINTEND(modernize-avoid-c-arrays)

MYR_LAYOUT_END
#endif
