// The work lists that the passes of a traversal fill and drain, and their counters.
#ifndef MYRIAD_LAYOUT_WORK_H
#define MYRIAD_LAYOUT_WORK_H

#include "layout/features.h"
#include "layout/geometry.h"

MYR_LAYOUT_BEGIN

MYR_CONST uint kCullThreads = 128U;
MYR_CONST uint kMaxWorkgroups = 65535U;  // along one axis; shaders stride over the rest

// Workgroups of a mesh shader along X. Vulkan promises as many in all as fill 65,535 rows.
MYR_CONST uint kMeshRow = 64U;

// The early phase draws what last frame's depth does not hide. The late phase retests the rest against that.
MYR_CONST uint kEarly = 0U;
MYR_CONST uint kLate = 1U;

// Material shaders. Each of the first three does all that those before it do.
MYR_CONST uint kPlainShader = 0U;
MYR_CONST uint kTexturedShader = 1U;
MYR_CONST uint kPaintedShader = 2U;
MYR_CONST uint kImpostorShader = 3U;
MYR_CONST uint kFirstHostShader = 4U;
MYR_CONST uint kShaderCount = 32U;
// The host compiles its own against these headers. Raise this, up to 2046, in each release that changes them.
MYR_CONST uint kShaderRevision = 102U;
// The ids of specialisation constants that a host's shader has only if it does these things.
MYR_CONST uint kCutsOutMark = 3U;
MYR_CONST uint kMovesVerticesMark = 4U;

// Visible clusters are sorted by how they will be rasterised.
MYR_CONST uint kSmallBin = 0U;
MYR_CONST uint kLargeBin = 1U;  // may need clipping
// The hardware's bins. What is mixed may be cut out or, on the desktop tier, two-sided.
MYR_CONST uint kSolidBin = 2U;
MYR_CONST uint kMixedBin = 3U;
MYR_CONST uint kTinyBin = 4U;
MYR_CONST uint kCutoutBin = 5U;  // clusters with cutouts, but for those in the large or the mixed bin
MYR_CONST uint kBinCount = 6U;
// The forward pipeline has a bin for each material shader, then one for all the host's, and that of cutouts. In every
// pipeline, the host's has the shaped clusters too: those whose shader cuts out or moves vertices.
MYR_CONST uint kHostBin = kMixedBin;
// Where all else is drawn in hardware: what is past the cap on triangles.
MYR_CONST uint kSpilledBin = kTinyBin;

MYR_CONST uint kTinyVertices = 128U;            // at most
MYR_CONST uint kTinyClustersPerWorkgroup = 4U;  // at least
MYR_CONST uint kImpostorsPerWorkgroup = 8U;
MYR_CONST uint kSpilledPerWorkgroup = 16U;

MYR_FUNCTION bool isHardwareBin(ViewFeatures features, uint bin) {
  return hasAny(features, kViewHardwareOnly) ? bin != kSpilledBin : bin == kSolidBin || bin == kMixedBin;
}

// A **batch** is what one indexed draw takes: the one-sided or the two-sided triangles that a phase has for a pipeline.
// Each bin has a pipeline, and then each of the host's shaders.
MYR_FUNCTION uint pipelineOfHost(uint shader) { return kBinCount + shader - kFirstHostShader; }
MYR_CONST uint kPhaseBatches = 2U * (kBinCount + kShaderCount - kFirstHostShader);
MYR_CONST uint kBatchCount = 2U * kPhaseBatches;
MYR_CONST uint kOneSided = 0U;
MYR_CONST uint kTwoSided = 1U;
MYR_FUNCTION uint batchOf(uint phase, uint pipeline, uint sides) {
  return (phase * kPhaseBatches) + (2U * pipeline) + sides;
}
// In place of a batch's number, for a draw that takes its triangles from the list.
MYR_CONST uint kListedBatch = kBatchCount;

// In triangles.
struct Batch {
  uint count;
  uint listed;  // so far
  uint widest;  // the most that one of its clusters has, of either side
};

// One of the two is empty. A batch that does not fit the list of triangles takes an instance for each cluster instead.
struct BatchCommands {
  uvec4 instanced;  // VkDrawIndirectCommand
  uvec4 indexed;    // VkDrawIndexedIndirectCommand, with the first word of the next
  uvec4 zeros;
};

// The list of triangles starts with the commands of every batch. Then each triangle has a record, and then 3 indices.
MYR_CONST uint kBatchCommandBytes = 48U * kBatchCount;
MYR_CONST uint kTriangleRecordBytes = 8U;
MYR_CONST uint kListedTriangleBytes = kTriangleRecordBytes + 12U;

// The work buffer is a row of lists, each of `capacity` items. An item is a reference, and a link or a slot.
MYR_CONST uint kNodeList = 0U;  // two, which the steps down the tree use in turn
MYR_CONST uint kGroupList = 2U;
MYR_CONST uint kHiddenInstanceList = 3U;
MYR_CONST uint kHiddenGroupList = 4U;
MYR_CONST uint kHiddenClusterList = 5U;
MYR_CONST uint kVisibleList = 6U;  // three, each filled by one bin from either end
MYR_CONST uint kListCount = 9U;
// Cascades have no second occlusion pass, so their bins take those lists, and leave the view's own for shading.
MYR_CONST uint kCasterList = kHiddenInstanceList;
// The maps of lights are drawn before any view, so the instances in reach of each wait here, in the queue of hidden
// ones.
MYR_CONST uint kInReachList = kVisibleList;
// Under a cap, the early phase's instances wait for its error at the far end of the list of groups.
MYR_CONST uint kSurveyedList = kGroupList;
// While a phase is rasterised, its large triangles take the lists of nodes and groups.
MYR_CONST uint kLargeTriangleList = kNodeList;

// Where a bin keeps its `index`th cluster, counted from the start of the visible lists.
MYR_FUNCTION uint placeInBin(uint bin, uint index, uint capacity) {
  return ((bin / 2U) * capacity) + (bin % 2U == 0U ? index : capacity - 1U - index);
}

// A **ref** is a packed reference to an instance: its index, and the two marks below. While it is stored in a list, it
// also names its view, in the bits that the scene's instances leave free under the marks.
MYR_CONST uint kInstanceBits = 23U;
MYR_CONST uint kRefBits = 30U;
MYR_FUNCTION uint instanceOf(uint ref) { return bitField(ref, 0U, kInstanceBits); }
// Marks the stump of a toppled plant.
MYR_CONST uint kStump = 1U << 30U;
MYR_FUNCTION bool isStump(uint ref) { return (ref & kStump) != 0U; }
// Marks a prefetch traversal, in the node list.
MYR_CONST uint kPrefetch = 1U << 31U;

// A pixel's id is a cluster's place in the visible lists, and then its triangle. Ids from this one up are impostors.
MYR_CONST uint kFirstImpostorId = 0xFE000000U;
MYR_CONST uint kHostId = 0xFFFFFFFFU;  // but for this, which the host drew

// Marks the slot of a group that the early phase deferred to the second occlusion pass.
MYR_CONST uint kDeferred = 1U << 31U;
// Marks the slot of the group that an instance falls back on, whatever the error.
MYR_CONST uint kTail = 1U << 30U;
// Most groups are far from full, so the list of groups has an item for each share of this many clusters. The number of
// the share is in the two bits above the slot.
MYR_CONST uint kShareClusters = 8U;
MYR_CONST uint kShareShift = 26U;
MYR_FUNCTION uint sharesOf(uint clusters) { return (clusters + kShareClusters - 1U) / kShareClusters; }
// A visible cluster has its material shader above its slot.
MYR_CONST uint kShaderShift = 26U;
// Set in a group's priority word if a view needs it. The rest is the bits of a float.
MYR_CONST uint kNeeded = 1U << 31U;

// A queue counts the items of a list, and holds the indirect command that consumes them.
struct Queue {
  uint width;  // workgroups that share an item, or vertices
  uint work;   // workgroups, or instances
  uint depth;  // 1, or the first vertex
  uint first_instance;
  uvec2 unused;
  uint count;
  uint pieces;  // of large triangles; one atomic adds to both counts
};

MYR_CONST uint kHiddenInstanceQueue = 0U;
MYR_CONST uint kHiddenGroupQueue = 1U;
MYR_CONST uint kHiddenClusterQueue = 2U;
MYR_CONST uint kAdmissionQueue = 3U;  // only counts
MYR_CONST uint kSurveyedQueue = 4U;
MYR_FUNCTION uint groupQueue(uint phase) { return 5U + phase; }
MYR_FUNCTION uint impostorQueue(uint phase) { return 7U + phase; }
// Of tiles of pixels.
MYR_FUNCTION uint shaderQueue(uint shader) { return 9U + shader; }
MYR_CONST uint kFirstBinQueue = 9U + kShaderCount;
MYR_FUNCTION uint binQueue(uint phase, uint bin) { return kFirstBinQueue + (phase * kBinCount) + bin; }
MYR_CONST uint kFirstNodeQueue = kFirstBinQueue + (2U * kBinCount);
MYR_FUNCTION uint nodeQueue(uint phase, uint step) { return kFirstNodeQueue + (2U * step) + phase; }
// Clusters that are past the cap, of both phases; and a triangle over the view, to shade them in the forward pipeline.
MYR_CONST uint kSpilledQueue = kFirstNodeQueue + (2U * (kMaxTreeDepth + 1U));
MYR_CONST uint kSpilledScreenQueue = kSpilledQueue + 1U;
MYR_FUNCTION uint largeTriangleQueue(uint phase, bool cut_out) {
  return kSpilledScreenQueue + 1U + (2U * phase) + (cut_out ? 1U : 0U);
}
MYR_CONST uint kQueueCount = kSpilledScreenQueue + 5U;

// A tally is a histogram over sixteen octaves. Each phase tallies the clusters of its groups, by error. Under a cap,
// the early one also tallies triangles: those of instances at their coarsest, by size on screen, and all others by
// error.
MYR_FUNCTION uint groupTally(uint phase) { return phase; }
MYR_CONST uint kRootTally = 2U;
MYR_CONST uint kDetailTally = 3U;
MYR_CONST uint kTallies = 4U;
// The last has four times the bins of the others, since a cap is used only as fully as they are fine.
MYR_CONST uint kCoarseBins = 64U;
MYR_CONST uint kTallyBins = (kDetailTally + 4U) * kCoarseBins;

// The variants of the shader that culls instances, and the steps of the one that culls clusters.
MYR_CONST uint kDrawingRun = 0U;
MYR_CONST uint kSurveyRun = 1U;

// The steps in which triangles are listed.
MYR_CONST uint kCountingStep = 0U;
MYR_CONST uint kListingStep = 1U;

// The step in which blended layers on the mobile tier, and spilled or shaped triangles, get their ids.
MYR_CONST uint kNamingStep = 1U;

// What fits a cap on triangles.
struct CapFit {
  float error;           // pixels
  float spilled_pixels;  // instances of at most this size on screen spill; negative for none
  uint clusters;         // of the early phase's tally, at that error
};

// NOLINTBEGIN(modernize-avoid-c-arrays): GLSL has no other kind
struct Counters {
  Queue queues[kQueueCount];
  uint totals[kTallies];
  uint histograms[kTallyBins];
  Batch batches[kBatchCount];
  uint batched_triangles[2];  // for each phase
  CapFit cap;
  uint claimed_triangles;  // of the cap, with those that were refused
  uint dropped_error[2];   // for each phase, the largest error of anything that did not fit a list, as float bits
  uint drawn_triangles;
  uint achieved_error;  // float bits; 0 if nothing was drawn coarser than asked
  uint fitted_error;    // float bits; 0 unless the error was raised to fit the lists
  uint spilled_triangles;
  uint drawn_maps;  // of lights
};
// NOLINTEND(modernize-avoid-c-arrays)

MYR_LAYOUT_END
#endif
