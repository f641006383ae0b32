// What the passes of one view share: constants, work lists and counters.
#ifndef MYRIAD_LAYOUT_VIEW_H
#define MYRIAD_LAYOUT_VIEW_H

#include "layout/lod.h"

MYR_LAYOUT_BEGIN

MYR_CONST uint kCullThreads = 128U;
MYR_CONST uint kMaxWorkgroups = 65535U;  // along one axis; shaders stride over the rest
MYR_CONST uint kRasterSlices = 32U;      // workgroups that share one large cluster
MYR_CONST uint kShadeTile = 8U;          // pixels along the side of a workgroup

// The early phase draws what last frame's depth does not hide. The late phase retests the rest against that.
MYR_CONST uint kEarly = 0U;
MYR_CONST uint kLate = 1U;

// Visible clusters are sorted by how they will be rasterised.
MYR_CONST uint kSmallBin = 0U;
MYR_CONST uint kLargeBin = 1U;
MYR_CONST uint kOneSidedBin = 2U;  // this and the next go to the hardware
MYR_CONST uint kTwoSidedBin = 3U;
MYR_CONST uint kTinyBin = 4U;
MYR_CONST uint kBinCount = 5U;

MYR_CONST uint kTinyVertices = 32U;  // at most, in a cluster of the tiny bin
MYR_CONST uint kTinyClustersPerWorkgroup = 16U;

// Shaders are specialised by what a scene uses, so that it pays for nothing else.
MYR_CONST uint kFramesFeature = 1U;

// While the camera moves, each instance is scouted once in this many frames, for this share of the allowed error.
MYR_CONST uint kScoutTurns = 16U;
MYR_CONST float kScoutError = 0.8F;

// The work buffer is a row of lists, each of `capacity` items. An item is an instance, and a link or a slot.
MYR_CONST uint kNodeList = 0U;  // two, which the steps down the tree use in turn
MYR_CONST uint kGroupList = 2U;
MYR_CONST uint kHiddenInstanceList = 3U;
MYR_CONST uint kHiddenGroupList = 4U;
MYR_CONST uint kHiddenClusterList = 5U;
MYR_CONST uint kVisibleList = 6U;  // three, each filled by one bin from either end
MYR_CONST uint kRequestList = 9U;  // last, and only `request_capacity` long

// Where a bin keeps its `index`th cluster, counted from the start of the visible lists.
MYR_FUNCTION uint placeInBin(uint bin, uint index, uint capacity) {
  return ((bin / 2U) * capacity) + (bin % 2U == 0U ? index : capacity - 1U - index);
}

// Marks the slot of a group that reaches the late phase from the early walk.
MYR_CONST uint kPutOff = 1U << 31U;
// Marks the slot of the group that an instance falls back on, whatever the error.
MYR_CONST uint kTip = 1U << 30U;
// Marks an instance in the node list that is only scouted.
MYR_CONST uint kScout = 1U << 31U;
// Set in a group's priority word if a view needs it. The rest is the bits of a float.
MYR_CONST uint kNeeded = 1U << 31U;

// A queue counts the items of a list, and holds the indirect command that consumes them.
struct Queue {
  uint width;  // workgroups that share an item, or vertices
  uint work;   // workgroups, or instances
  uint depth;  // 1, or the first vertex
  uint first_instance;
  uvec3 unused;
  uint count;
};

MYR_CONST uint kHiddenInstanceQueue = 0U;
MYR_CONST uint kHiddenGroupQueue = 1U;
MYR_CONST uint kHiddenClusterQueue = 2U;
MYR_CONST uint kRequestQueue = 3U;
MYR_FUNCTION uint groupQueue(uint phase) { return 4U + phase; }
MYR_FUNCTION uint binQueue(uint phase, uint bin) { return 6U + (phase * kBinCount) + bin; }
MYR_FUNCTION uint nodeQueue(uint phase, uint step) { return 6U + (2U * kBinCount) + (2U * step) + phase; }
MYR_CONST uint kQueueCount = 6U + (2U * kBinCount) + (2U * (kMaxTreeDepth + 1U));

MYR_CONST uint kErrorBins = 64U;  // half an octave each

// NOLINTBEGIN(modernize-avoid-c-arrays): GLSL has no other kind
struct Counters {
  Queue queues[kQueueCount];
  uint candidates[2];               // for each phase, the clusters of every group that the walk wanted
  uint dropped_error[2];            // the largest error of anything that did not fit a list, as float bits
  uint histogram[2U * kErrorBins];  // those candidates by their group's error
  uint drawn_triangles;
  uint achieved_error;  // float bits; 0 if nothing was drawn coarser than asked
  uvec2 unused;
};

MYR_CONST uint kPyramidLevels = 8U;
MYR_CONST uint kPyramidBaseShift = 2U;   // a texel of level 0 covers 4 by 4 pixels
MYR_CONST uint kPyramidStepLevels = 4U;  // made by one dispatch
MYR_CONST uint kPyramidTile = 8U;        // texels along the side of a workgroup

MYR_CONST uint kShadedMode = 0U;
MYR_CONST uint kTriangleMode = 1U;
MYR_CONST uint kClusterMode = 2U;
MYR_CONST uint kMaterialMode = 3U;
MYR_CONST uint kLodMode = 4U;
MYR_CONST uint kMaxLodMode = 5U;
MYR_CONST uint kDistanceMode = 6U;

// Clip space is Vulkan's, with depth reversed: 1 at the near plane. "Relative" is world space less the eye.
struct ViewConstants {
  mat4 clip_from_relative;
  mat4 history_from_relative;  // the clip space that the pyramid had when the frame began
  Eye eye;
  vec3 right;  // from the centre of the view to its edge, at a depth of one metre
  float pixel_error;
  vec3 down;
  float hardware_pixels;  // clusters larger than this go to the hardware rasteriser
  uvec2 size;
  uint pitch;  // pixels from one row of the visibility buffer to the next
  uint mode;
  uvec4 pyramid_levels[kPyramidLevels];  // width, height, first texel
  uint has_history;
  uint instance_count;
  uint capacity;
  uint detail_capacity;  // what is left for other clusters once each instance has room for its root
  uint request_capacity;
  uint scout_turn;  // kScoutTurns for none
  Address pool;
  Address instances;
  Address work;
  Address counters;
  Address pixels;
  Address pyramid;
  Address report;  // a ViewTotals, then Requests, for the CPU to read
};
// NOLINTEND(modernize-avoid-c-arrays)

struct ViewTotals {
  uint requests;
  uint drawn_clusters;
  uint drawn_triangles;
  float achieved_error;  // pixels
};

struct PassArguments {
  uint phase;
  uint step;  // what it counts is up to the pass
};

MYR_LAYOUT_END
#endif
