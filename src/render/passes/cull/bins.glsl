// The last step for a cluster of the cut: it is culled, deferred to the second occlusion pass, or sorted into a bin.
#ifndef MYRIAD_BINS_GLSL
#define MYRIAD_BINS_GLSL

#include "render/shaders/bounds.glsl"
#include "render/shaders/queues.glsl"
#include "render/shaders/triangle_lists.glsl"

// Pixels; within what one thread draws alone.
const float kTinyCluster = 30.0;
// Pixels of its box, on screen. More would keep one workgroup busy for too long.
const uint kLargeCluster = 32U * 1024U;
// The same for one of a plant, whose leaves cover little of its box.
const uint kLargeSparseCluster = 256U * 1024U;
// The same for one that is blended, whose every pixel waits for a chain of atomics.
const uint kLargeBlendedCluster = 2048U;
// Enough to fill the largest GPUs twice over.
const uint kLargeClusterSlices = 4096U;
const uint kImpostorSlices = 16384U;
// A bin's clusters are shared among at most this many: a few times what the largest GPUs run at once.
const uint kRasterWorkgroups = 8192U;

// Pixels. The two rasterisers would clip a larger cluster differently, so it stays in compute if both are in use. A
// smaller one is within the guard band.
const float kUnclippedCluster = 8192.0;

uint chooseShader(uint ref, Cluster cluster) {
  const bool may_be_hosts = (!kCasting && sceneHas(kSceneHostShaders)) || isShaped(ref);
  const uint hosts = may_be_hosts ? hostShaderOf(loadExtras(instanceOf(ref))) : kPlainShader;
  if (hosts != kPlainShader || kCasting) return hosts;
  if (sceneHas(kScenePaint) && paintJobOf(loadExtras(instanceOf(ref))) != kNoRecord) return kPaintedShader;
  if (!sceneHas(kSceneTextures)) return kPlainShader;
  const Material material = loadMaterial(firstMaterialOf(ref) + firstMaterial(cluster));
  return rangeCount(cluster) > 1U || mapRoles(material) != 0U || hasLobes(material) ? kTexturedShader : kPlainShader;
}

bool isCutOut(Cluster cluster, Footprint footprint) {
  return (sceneHas(kSceneCutouts) && hasCutouts(cluster)) || (kClipped && footprint.is_clipped);
}

// False if the view draws only what is blended, and none of the cluster is.
bool hasWantedMaterial(uvec2 item) {
  if (!kBlendedOnly) return true;
  const OpenCluster cluster = openCluster(item.y);
  const uint first_material = firstMaterialOf(item.x);
  const uint count = hasCutouts(cluster.record) ? rangeCount(cluster.record) : 0U;
  bool blends = false;
  for (uint i = 0U; i < count; ++i) {
    const uint range = count == 1U ? firstMaterial(cluster.record)
                                   : loadWord(cluster.word + cluster.streams.ranges + keptBelow(i, count));
    blends = blends || isLayered(loadMaterial(first_material + rangeMaterial(range)));
  }
  return blends;
}

uint chooseHardwareBin(Cluster cluster, uint shader, bool cut_out) {
  const bool tiny = triangleCount(cluster) <= kTinyTriangles;
  if (viewHas(kViewForward))
    return cut_out ? kCutoutBin : (shader >= kFirstHostShader ? kHostBin : (tiny ? kTinyBin : shader));
  if (tiny) return cut_out || hasTwoSided(cluster) ? kSmallBin : kTinyBin;
  if (cut_out || (hasOneSided(cluster) && hasTwoSided(cluster))) return kCutoutBin;
  return hasTwoSided(cluster) ? kTwoSidedBin : kOneSidedBin;
}

uint chooseBin(uint ref, Cluster cluster, uint shader, Footprint footprint, bool spills) {
  if (shapes(shader)) return kHostBin;
  const bool cut_out = isCutOut(cluster, footprint);
  if (viewHas(kViewHardwareOnly)) return chooseHardwareBin(cluster, shader, cut_out);
  const bool in_hardware = !spills && (draw.cut.hardware_pixels < 0.0 || (footprint.pixels > draw.cut.hardware_pixels &&
                                                                          footprint.pixels < kUnclippedCluster));
  if (in_hardware) return hasTwoSided(cluster) || cut_out ? kTwoSidedBin : kOneSidedBin;
  if (footprint.pixels >= kUnclippedCluster) return kLargeBin;
  const uvec2 sides = footprint.last - footprint.first + 1U;
  if (kBlendedOnly && sides.x * sides.y > kLargeBlendedCluster) return kLargeBin;
  if (sides.x * sides.y > kLargeCluster) {
    const bool is_sparse =
        sceneHas(kScenePlants | kSceneImpostors) && speciesOf(loadExtras(instanceOf(ref))) != kNoRecord;
    if (!is_sparse || sides.x * sides.y > kLargeSparseCluster) return kLargeBin;
  }
  if (cut_out) return kCutoutBin;
  return footprint.pixels <= kTinyCluster && vertexCount(cluster) <= kTinyVertices ? kTinyBin : kSmallBin;
}

bool listsTriangles() { return kCapped && draw.triangle_list != Address(0U); }

// A shaping shader has a draw of its own, as each of the host's has in the forward pipeline.
bool mayBeListed(uint shader) {
  return listsTriangles() && !shapes(shader) && !(viewHas(kViewForward) && shader >= kFirstHostShader);
}

// What the only cluster of an instance counts for against the cap: its triangles, and any that a bin would pad it with.
uint costOf(uint ref, Cluster cluster, Footprint footprint) {
  const uint shader = chooseShader(ref, cluster);
  if (mayBeListed(shader)) return triangleCount(cluster);
  return max(triangleCount(cluster),
             trianglesOfBin(draw.view_features, chooseBin(ref, cluster, shader, footprint, false)));
}

void listTriangles(bool wanting, uint visible, Cluster cluster, Footprint footprint) {
  const bool is_mixed = isCutOut(cluster, footprint) || (!viewHas(kViewForward) && hasTwoSided(cluster));
  WordsToWrite ids = WordsToWrite(draw.triangle_list);
  for (uint list = kSolidList; list <= kMixedList; ++list) {
    const uint count = wanting && is_mixed == (list == kMixedList) ? triangleCount(cluster) : 0U;
    const uint through = subgroupInclusiveAdd(count);
    const uint total = subgroupMax(through);
    if (total == 0U) continue;
    uint vertices = 0U;
    if (subgroupElect()) vertices = atomicAdd(counters.queues[listQueue(pass.phase, list)].width, 3U * total);
    const uint first = subgroupBroadcastFirst(vertices) / 3U + through - count;
    for (uint i = 0U; i < count; ++i) ids.at[listedIndex(list, first + i)] = packTriangle(visible, i);
  }
}

void listSpilled(bool wanting, uint visible) {
  const uint place = takePlace(wanting, kSpilledQueue, kSpilledPerWorkgroup, kMaxWorkgroups);
  if (!wanting) return;
  if (place == 0U) counters.queues[kSpilledScreenQueue].work = draw.view_count;
  WordsToWrite places = WordsToWrite(draw.impostors);
  places.at[spilledIndex(place)] = visible;
}

// Halves the workgroups that share each item of a queue whenever the items double, so that there are about `enough`
// slices in all, and at least `fewest` of each.
void limitSlices(uint queue, uint place, uint enough, uint fewest) {
  if (bitCount(place) == 1 && 2U * place * fewest <= enough)
    atomicMin(counters.queues[queue].width, enough / (2U * place));
}

// How the cap on triangles has counted a cluster.
const uint kOfGroup = 0U;  // as a full one
const uint kAlone = 1U;    // by costOf
const uint kSpilled = 2U;  // not at all

// `item` is a ref and a cluster's slot. Lanes that are not `drawing` only help to append.
void appendVisible(bool drawing, uvec2 item, Cluster cluster, Footprint footprint, uint counted) {
  if (!subgroupAny(drawing)) return;
  markMap(drawing && hasCutouts(cluster), kMaskedMap);
  const bool spills = kCapped && drawing && counted == kSpilled;
  const uint triangles = sumInOneLane(drawing && !spills, triangleCount(cluster));
  if (triangles > 0U) atomicAdd(counters.drawn_triangles, triangles);
  const uint spilled = kCapped ? sumInOneLane(spills, triangleCount(cluster)) : 0U;
  if (spilled > 0U) atomicAdd(counters.spilled_triangles, spilled);

  const uint shader = drawing ? chooseShader(item.x, cluster) : kPlainShader;
  const bool is_listed =
      drawing && !spills && mayBeListed(shader) && (counted == kAlone || triangleCount(cluster) <= kTinyTriangles);
  uint chosen = drawing ? chooseBin(item.x, cluster, shader, footprint, spills) : kBinCount;
  if (is_listed || (spills && listsTriangles())) chosen = kTinyBin;
  uint visible = 0U;
  for (uint bins = subgroupOr(drawing ? 1U << chosen : 0U); bins != 0U; bins &= bins - 1U) {
    const uint bin = uint(findLSB(bins));
    const bool in_hardware = trianglesOfBin(draw.view_features, bin) != 0U;
    const uint per_work = in_hardware ? (drawsMeshes(draw.view_features, draw.device_features) ? kMeshRow : 1U)
                                      : (bin == kTinyBin ? kTinyClustersPerWorkgroup : 1U);
    const uint place =
        takePlace(chosen == bin, binQueue(pass.phase, bin), per_work, in_hardware ? draw.capacity : kRasterWorkgroups);
    if (chosen == bin) visible = visibleIndex(bin, place);
    if (chosen == bin && bin == kLargeBin && !in_hardware)
      limitSlices(binQueue(pass.phase, bin), place, kLargeClusterSlices, kRasterSlices);
  }
  if (drawing) storeItem(kBinnedList, visible, uvec2(withView(item.x), item.y | shader << kShaderShift));
  if (!listsTriangles()) return;
  listTriangles(is_listed, visible, cluster, footprint);
  listSpilled(spills, visible);
}

// Returns true if the cluster will be drawn, or may yet be.
bool cullCluster(bool in_cut, uvec2 item, Instance instance, Pose pose, Cluster cluster) {
  Footprint footprint;
  bool in_view = false;
  bool occluded = false;
  if (in_cut && hasWantedMaterial(item)) {
    const OrientedBox box = placeCluster(forCluster(instance, cluster, item.y), cluster, item.y, pose);
    footprint = project(box);
    in_view = footprint.in_view;
    occluded = in_view && isOccluded(box, footprint);
  }
  if (pass.phase == kEarly) append(occluded, kHiddenClusterQueue, kHiddenClusterList, kItemsPerWorkgroup, item);
  appendVisible(in_view && !occluded, item, cluster, footprint, kOfGroup);
  return in_view && (!occluded || pass.phase == kEarly);
}

#endif
