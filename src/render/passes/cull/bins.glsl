// The last step for a cluster of the cut: it is culled, put off to the late phase, or sorted into a bin.
#ifndef MYRIAD_BINS_GLSL
#define MYRIAD_BINS_GLSL

#include "render/passes/cull/bounds.glsl"
#include "render/shaders/queues.glsl"

// Pixels; within what one thread draws alone.
const float kTinyCluster = 30.0;
// Pixels of its box, on screen. More would keep one workgroup busy for too long.
const uint kLargeCluster = 32U * 1024U;
// The same for one of a plant, whose leaves cover little of its box.
const uint kLargeSparseCluster = 256U * 1024U;
// A bin's clusters are shared among at most this many: a few times what the largest GPUs run at once.
const uint kRasterWorkgroups = 8192U;

// Pixels. The two rasterisers would clip a larger cluster differently, so it stays in compute if both are in use. A
// smaller one is within the guard band.
const float kUnclippedCluster = 8192.0;

uint chooseShader(uint walker, Cluster cluster) {
  const uint hosts = inUse(kHostShadersFeature) ? hostShaderOf(loadExtras(instanceOf(walker))) : 0U;
  if (hosts != 0U) return hosts;
  if (inUse(kPaintFeature) && coatOf(loadExtras(instanceOf(walker))) != kNoRecord) return kPaintedShader;
  if (!inUse(kTexturesFeature)) return kPlainShader;
  const uint material = loadMesh(loadInstance(instanceOf(walker)).mesh).first_material + firstMaterial(cluster);
  return rangeCount(cluster) > 1U || mapRoles(loadMaterial(material)) != 0U ? kTexturedShader : kPlainShader;
}

uint chooseHardwareBin(Cluster cluster, uint shader) {
  const bool cut_out = inUse(kCutoutsFeature) && hasCutouts(cluster);
  const bool tiny = triangleCount(cluster) <= kTinyTriangles;
  if (inUse(kForwardFeature))
    return cut_out ? kCutoutBin : (shader >= kFirstHostShader ? kHostBin : (tiny ? kTinyBin : shader));
  if (tiny) return cut_out || hasTwoSided(cluster) ? kSmallBin : kTinyBin;
  if (cut_out || (hasOneSided(cluster) && hasTwoSided(cluster))) return kCutoutBin;
  return hasTwoSided(cluster) ? kTwoSidedBin : kOneSidedBin;
}

// What a cluster counts for against the cap: as many triangles as the hardware would be given.
uint costOf(uint walker, Cluster cluster) {
  const uint shader = kCasting ? kPlainShader : chooseShader(walker, cluster);
  return trianglesOfBin(view.features | kMobileFeature, chooseHardwareBin(cluster, shader));
}

uint chooseBin(uint walker, Cluster cluster, uint shader, Footprint footprint) {
  if (inUse(kHardwareFeatures)) return chooseHardwareBin(cluster, shader);
  const bool cut_out = inUse(kCutoutsFeature) && hasCutouts(cluster);
  const bool in_hardware =
      view.hardware_pixels < 0.0 || (footprint.pixels > view.hardware_pixels && footprint.pixels < kUnclippedCluster);
  if (in_hardware) return hasTwoSided(cluster) || cut_out ? kTwoSidedBin : kOneSidedBin;
  if (footprint.pixels >= kUnclippedCluster) return kLargeBin;
  const uvec2 sides = footprint.last - footprint.first + 1U;
  if (sides.x * sides.y > kLargeCluster) {
    const bool is_sparse =
        inUse(kPlantsFeature | kImpostorsFeature) && speciesOf(loadExtras(instanceOf(walker))) != kNoRecord;
    if (!is_sparse || sides.x * sides.y > kLargeSparseCluster) return kLargeBin;
  }
  if (cut_out) return kCutoutBin;
  return footprint.pixels <= kTinyCluster && vertexCount(cluster) <= kTinyVertices ? kTinyBin : kSmallBin;
}

// `item` is a walker and a cluster's slot. Lanes that are not `drawing` only help to append.
void appendVisible(bool drawing, uvec2 item, Cluster cluster, Footprint footprint) {
  if (!subgroupAny(drawing)) return;
  const uint triangles = sumInOneLane(drawing, triangleCount(cluster));
  if (triangles > 0U) atomicAdd(counters.drawn_triangles, triangles);

  const uint shader = drawing && !kCasting ? chooseShader(item.x, cluster) : kPlainShader;
  const uint chosen = drawing ? chooseBin(item.x, cluster, shader, footprint) : kBinCount;
  for (uint bins = subgroupOr(drawing ? 1U << chosen : 0U); bins != 0U; bins &= bins - 1U) {
    const uint bin = uint(findLSB(bins));
    const bool in_hardware = trianglesOfBin(view.features, bin) != 0U;
    const uint per_work =
        in_hardware ? (drawsMeshes(view.features) ? kMeshRow : 1U) : (bin == kTinyBin ? kTinyClustersPerWorkgroup : 1U);
    const uint place =
        takePlace(chosen == bin, binQueue(pass.phase, bin), per_work, in_hardware ? view.capacity : kRasterWorkgroups);
    if (chosen == bin) storeItem(kBinnedList, visibleIndex(bin, place), uvec2(withShader(item.x, shader), item.y));
  }
}

// Returns true if the cluster will be drawn, or may yet be.
bool cullCluster(bool in_cut, uvec2 item, Instance instance, Pose pose, Cluster cluster) {
  Footprint footprint;
  bool in_view = false;
  bool occluded = false;
  if (in_cut) {
    const OrientedBox box = placeCluster(forCluster(instance, cluster, item.y), cluster, item.y, pose);
    footprint = project(box, item.x);
    in_view = footprint.in_view;
    occluded = in_view && isOccluded(box, footprint);
  }
  if (pass.phase == kEarly) append(occluded, kHiddenClusterQueue, kHiddenClusterList, kItemsPerWorkgroup, item);
  appendVisible(in_view && !occluded, item, cluster, footprint);
  return in_view && (!occluded || pass.phase == kEarly);
}

#endif
