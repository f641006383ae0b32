// The last step for a cluster of the cut: it is culled, deferred to the second occlusion pass, or sorted into a bin.
#ifndef MYRIAD_BINS_GLSL
#define MYRIAD_BINS_GLSL

#include "render/shaders/bounds.glsl"
#include "render/shaders/cap.glsl"
#include "render/shaders/queues.glsl"

// Pixels. A cluster is tiny under the first, and under the second if its triangles are still small on average.
const vec2 kTinyCluster = vec2(30.0, 63.0);
const float kTinyTriangle = 32.0;  // of its square

// Pixels. A smaller cluster is within the compute rasteriser's guard band.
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

bool isTiny(Cluster cluster, float pixels) {
  const float most = clamp(sqrt(kTinyTriangle * float(triangleCount(cluster))), kTinyCluster.x, kTinyCluster.y);
  return pixels <= most && vertexCount(cluster) <= kTinyVertices;
}

uint chooseHardwareBin(uint shader, bool cut_out) {
  if (viewHas(kViewForward)) return cut_out ? kCutoutBin : min(shader, kHostBin);
  return cut_out ? kMixedBin : kSolidBin;
}

// While both rasterisers are in use. The hardware may clip at the edges of the view, and that moves an edge that it
// shares with a cluster in compute, so it gets nothing that reaches them.
bool suitsHardware(Footprint footprint) {
  return footprint.pixels > draw.cut.hardware_pixels && footprint.pixels < kUnclippedCluster &&
         all(greaterThan(footprint.first, uvec2(0U))) && all(lessThan(footprint.last + 1U, draw.size));
}

uint chooseBin(uint ref, Cluster cluster, uint shader, Footprint footprint, bool spills) {
  if (shapes(shader)) return kHostBin;
  const bool cut_out = isCutOut(cluster, footprint);
  if (viewHas(kViewHardwareOnly)) return spills ? kSpilledBin : chooseHardwareBin(shader, cut_out);
  const bool in_hardware = !spills && (draw.cut.hardware_pixels < 0.0 || suitsHardware(footprint));
  if (in_hardware) return hasTwoSided(cluster) || cut_out ? kMixedBin : kSolidBin;
  if (footprint.pixels >= kUnclippedCluster) return kLargeBin;
  if (cut_out) return kCutoutBin;
  return isTiny(cluster, footprint.pixels) ? kTinyBin : kSmallBin;
}

// Returns true to the lanes whose triangles the cap still has room for.
bool claim(bool wanting, uint triangles) {
  const uint through = subgroupInclusiveAdd(wanting ? triangles : 0U);
  const uint total = subgroupMax(through);
  uint before = 0U;
  if (subgroupElect() && total > 0U) before = atomicAdd(counters.claimed_triangles, total);
  return subgroupBroadcastFirst(before) + through <= roomForClaims() && wanting;
}

// Makes the commands that draw the spilled clusters of both phases cover these.
void noteSpilled(bool spills) {
  const uint place = takePlace(spills, kSpilledQueue, kSpilledPerWorkgroup, kMaxWorkgroups);
  if (spills && place == 0U) counters.queues[kSpilledScreenQueue].work = draw.view_count;
}

// `item` is a ref and a cluster's slot. Lanes that are not `drawing` only help to append. One that `may_claim` spills
// only if the cap is full.
void appendVisible(bool drawing, uvec2 item, Cluster cluster, Footprint footprint, bool may_claim) {
  if (!subgroupAny(drawing)) return;
  markMap(drawing && hasCutouts(cluster), kMaskedMap);
  bool spills = kCapped && drawing && !isShaped(item.x);
  if (kCapped) spills = !claim(spills && may_claim, triangleCount(cluster)) && spills;
  const uint triangles = sumInOneLane(drawing && !spills, triangleCount(cluster));
  if (triangles > 0U) atomicAdd(counters.drawn_triangles, triangles);
  const uint spilled = kCapped ? sumInOneLane(spills, triangleCount(cluster)) : 0U;
  if (spilled > 0U) atomicAdd(counters.spilled_triangles, spilled);

  const uint shader = drawing ? chooseShader(item.x, cluster) : kPlainShader;
  const uint chosen = drawing ? chooseBin(item.x, cluster, shader, footprint, spills) : kBinCount;
  uint visible = 0U;
  for (uint bins = subgroupOr(drawing ? 1U << chosen : 0U); bins != 0U; bins &= bins - 1U) {
    const uint bin = uint(findLSB(bins));
    const bool in_hardware = isHardwareBin(draw.view_features, bin);
    const uint per_work = in_hardware ? kMeshRow : (bin == kTinyBin ? kTinyClustersPerWorkgroup : 1U);
    const uint place =
        takePlace(chosen == bin, binQueue(pass.phase, bin), per_work, in_hardware ? draw.capacity : kRasterWorkgroups);
    if (chosen == bin) visible = visibleIndex(bin, place);
  }
  if (drawing) storeItem(kBinnedList, visible, uvec2(withView(item.x), item.y | shader << kShaderShift));
  if (kCapped && viewHas(kViewHardwareOnly)) noteSpilled(spills);
}

struct Sighting {
  Footprint footprint;
  bool in_view;
  bool occluded;
};

Sighting sightCluster(bool wanted, uvec2 item, Instance instance, Pose pose, Cluster cluster) {
  Sighting sighting;
  sighting.in_view = sighting.occluded = false;
  if (wanted && hasWantedMaterial(item)) {
    const OrientedBox box = placeCluster(forCluster(instance, cluster, item.y), cluster, item.y, pose);
    sighting.footprint = project(box);
    sighting.in_view = sighting.footprint.in_view;
    sighting.occluded = sighting.in_view && isOccluded(box, sighting.footprint);
  }
  return sighting;
}

// Returns true if the cluster will be drawn, or may yet be.
bool drawOrDefer(Sighting sighting, uvec2 item, Cluster cluster) {
  if (pass.phase == kEarly)
    append(sighting.occluded, kHiddenClusterQueue, kHiddenClusterList, kItemsPerWorkgroup, item);
  appendVisible(sighting.in_view && !sighting.occluded, item, cluster, sighting.footprint, true);
  return sighting.in_view && (!sighting.occluded || pass.phase == kEarly);
}

#endif
