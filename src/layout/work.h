// The work lists that the passes of a traversal fill and drain, and their counters.
#ifndef MYRIAD_LAYOUT_WORK_H
#define MYRIAD_LAYOUT_WORK_H

#include "layout/features.h"
#include "layout/geometry.h"

MYR_LAYOUT_BEGIN

MYR_CONST uint kCullThreads = 128U;
MYR_CONST uint kMaxWorkgroups = 65535U;   // along one axis; shaders stride over the rest
MYR_CONST uint kRasterSlices = 16U;       // workgroups that share one large cluster, unless there are many views
MYR_CONST uint kMostRasterSlices = 128U;  // the same, while a single view has few
MYR_CONST uint kRasterBandRows = 8U;      // they take turns at bands of this many rows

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
MYR_CONST uint kLargeBin = 1U;
MYR_CONST uint kOneSidedBin = 2U;  // this and the next go to the hardware
MYR_CONST uint kTwoSidedBin = 3U;
MYR_CONST uint kTinyBin = 4U;
MYR_CONST uint kCutoutBin = 5U;  // small clusters with cutouts; larger ones go to the large or the two-sided bin
MYR_CONST uint kBinCount = 6U;
// The forward pipeline has the last two, and before them a bin for each material shader and one for all the host's.
// In every pipeline, that bin has the shaped clusters too: those whose shader cuts out or moves vertices. Its own draw
// skips them.
MYR_CONST uint kHostBin = kTwoSidedBin;
// The mobile tier's last bin is for all that is mixed: cut out, or both one-sided and two-sided. Its tiny bin is
// one-sided and solid, and other tiny clusters go in the first.

// Where all is drawn in hardware under a cap, a bin would pad small clusters to many times their cost. So their
// triangles are listed one by one, by id, in two lists that fill one buffer from either end. The second is for what is
// mixed. The clusters themselves are then all in the tiny bin, which is not drawn.
MYR_CONST uint kNoList = 0U;
MYR_CONST uint kSolidList = 1U;
MYR_CONST uint kMixedList = 2U;

// Added to the variant of a pipeline whose bin may hold such clusters.
MYR_CONST uint kMixedVariant = 8U;

MYR_CONST uint kTinyVertices = 32U;   // at most, in a cluster that is tiny in compute
MYR_CONST uint kTinyTriangles = 32U;  // the same in hardware
MYR_CONST uint kTinyClustersPerWorkgroup = 16U;
MYR_CONST uint kImpostorsPerWorkgroup = 8U;
MYR_CONST uint kSpilledPerWorkgroup = 16U;

// The triangles that the hardware is given for each cluster of a bin; 0 if it is drawn in compute.
MYR_FUNCTION uint trianglesOfBin(ViewFeatures features, uint bin) {
  if (!hasAny(features, kViewHardwareOnly))
    return bin == kOneSidedBin || bin == kTwoSidedBin ? kMaxClusterTriangles : 0U;
  return bin == kTinyBin || (bin == kSmallBin && !hasAny(features, kViewForward)) ? kTinyTriangles
                                                                                  : kMaxClusterTriangles;
}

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
// Once culling is over, the clusters that the host's shaders will draw are sorted here.
MYR_CONST uint kSortedList = kNodeList;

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
  uint first;  // of a sorted run
  uint count;
};

MYR_CONST uint kHiddenInstanceQueue = 0U;
MYR_CONST uint kHiddenGroupQueue = 1U;
MYR_CONST uint kHiddenClusterQueue = 2U;
MYR_CONST uint kAdmissionQueue = 3U;  // only counts
MYR_FUNCTION uint groupQueue(uint phase) { return 4U + phase; }
MYR_FUNCTION uint impostorQueue(uint phase) { return 6U + phase; }
// In the forward pipeline, each phase's clusters. In the deferred one, the early queue has tiles of pixels, and the
// late one the shaped clusters of both phases.
MYR_FUNCTION uint shaderQueue(uint phase, uint shader) { return 8U + (phase * kShaderCount) + shader; }
MYR_CONST uint kFirstBinQueue = 8U + (2U * kShaderCount);
MYR_FUNCTION uint binQueue(uint phase, uint bin) { return kFirstBinQueue + (phase * kBinCount) + bin; }
MYR_CONST uint kFirstNodeQueue = kFirstBinQueue + (2U * kBinCount);
MYR_FUNCTION uint nodeQueue(uint phase, uint step) { return kFirstNodeQueue + (2U * step) + phase; }
// Clusters that are past the cap, of both phases; and a triangle over the view, to shade them in the forward pipeline.
MYR_CONST uint kSpilledQueue = kFirstNodeQueue + (2U * (kMaxTreeDepth + 1U));
MYR_CONST uint kSpilledScreenQueue = kSpilledQueue + 1U;
// It counts in its width, three vertices to a triangle.
MYR_FUNCTION uint listQueue(uint phase, uint list) { return kSpilledScreenQueue + (2U * phase) + list; }
MYR_CONST uint kQueueCount = kSpilledScreenQueue + 5U;

MYR_CONST uint kErrorBins = 64U;  // a quarter of an octave each

// What a phase wants is tallied, in this order: the triangles of instances at their coarsest, by their size on screen;
// then, by error, the further triangles of their LOD tails, and the clusters of groups.
MYR_CONST uint kRootTally = 0U;
MYR_CONST uint kTailTally = 1U;
MYR_CONST uint kGroupTally = 2U;
MYR_CONST uint kPhaseTallies = 3U;
MYR_CONST uint kTallies = 2U * kPhaseTallies;
MYR_FUNCTION uint tallyOf(uint phase, uint kind) { return (kPhaseTallies * phase) + kind; }

// The variants of the shader that culls instances.
MYR_CONST uint kDrawingRun = 0U;
MYR_CONST uint kSurveyRun = 1U;

// The step in which blended layers on the mobile tier, and spilled or shaped triangles, get their ids.
MYR_CONST uint kNamingStep = 1U;

// NOLINTBEGIN(modernize-avoid-c-arrays): GLSL has no other kind
struct Counters {
  Queue queues[kQueueCount];
  uint totals[kTallies];
  uint histograms[kTallies * kErrorBins];
  uint dropped_error[2];  // for each phase, the largest error of anything that did not fit a list, as float bits
  uint drawn_triangles;
  uint achieved_error;  // float bits; 0 if nothing was drawn coarser than asked
  uint fitted_error;    // float bits; 0 unless the error was raised to fit the lists
  uint spilled_triangles;
  uint drawn_maps;  // of lights
};
// NOLINTEND(modernize-avoid-c-arrays)

MYR_LAYOUT_END
#endif
