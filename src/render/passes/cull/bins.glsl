// The last step for a cluster of the cut: it is culled, put off to the late phase, or sorted into a bin.
#ifndef MYRIAD_BINS_GLSL
#define MYRIAD_BINS_GLSL

#include "render/passes/cull/bounds.glsl"
#include "render/shaders/queues.glsl"

// Pixels; within what one thread draws alone.
const float kTinyCluster = 30.0;
// Pixels. A larger cluster would keep one workgroup busy for too long, and may need clipping.
const float kLargeCluster = 128.0;

// Pixels. The two rasterisers would clip a larger cluster differently, so it stays in compute if both are in use.
const float kUnclippedCluster = 8192.0;

uint chooseBin(Cluster cluster, Footprint footprint) {
  const bool in_hardware =
      view.hardware_pixels < 0.0 || (footprint.pixels > view.hardware_pixels && footprint.pixels < kUnclippedCluster);
  if (in_hardware) return hasTwoSided(cluster) ? kTwoSidedBin : kOneSidedBin;
  if (footprint.pixels <= kTinyCluster && vertexCount(cluster) <= kTinyVertices) return kTinyBin;
  return footprint.pixels > kLargeCluster ? kLargeBin : kSmallBin;
}

// `item` is an instance and a cluster's slot. Lanes that are not `drawing` only help to append.
void appendVisible(bool drawing, uvec2 item, Cluster cluster, Footprint footprint) {
  const uint triangles = subgroupAdd(drawing ? triangleCount(cluster) : 0U);
  if (triangles == 0U) return;
  if (subgroupElect()) atomicAdd(counters.drawn_triangles, triangles);

  const uint chosen = drawing ? chooseBin(cluster, footprint) : kBinCount;
  for (uint bins = subgroupOr(drawing ? 1U << chosen : 0U); bins != 0U; bins &= bins - 1U) {
    const uint bin = uint(findLSB(bins));
    const uint max_work = bin == kOneSidedBin || bin == kTwoSidedBin ? view.capacity : kMaxWorkgroups;
    const uint place =
        takePlace(chosen == bin, binQueue(pass.phase, bin), bin == kTinyBin ? kTinyClustersPerWorkgroup : 1U, max_work);
    if (chosen == bin) storeItem(kVisibleList, visibleIndex(bin, place), item);
  }
}

// Returns true if the cluster will be drawn, or may yet be.
bool cullCluster(bool in_cut, uvec2 item, Instance instance, Cluster cluster) {
  Footprint footprint;
  bool in_view = false;
  bool occluded = false;
  if (in_cut) {
    const OrientedBox box = placeCluster(forCluster(instance, cluster, item.y), cluster);
    footprint = project(box);
    in_view = footprint.in_view;
    occluded = in_view && isOccluded(box, footprint);
  }
  if (pass.phase == kEarly) append(occluded, kHiddenClusterQueue, kHiddenClusterList, kItemsPerWorkgroup, item);
  appendVisible(in_view && !occluded, item, cluster, footprint);
  return in_view && (!occluded || pass.phase == kEarly);
}

#endif
