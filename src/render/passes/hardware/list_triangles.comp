// Writes the indices of what vertex shaders draw, with a thread for each cluster. The first step counts each batch's
// triangles, and the second lists them.
//
// A fragment must know its triangle, and gl_PrimitiveID would need geometry shaders. So each triangle has a provoking
// vertex of its own, which carries its id, and borrows the other two from triangles just before it. Its own is the
// corner that has gone unused the longest, and so is the least likely to be in the GPU's cache.
#version 460

#include "render/passes/hardware/batches.glsl"
#include "render/shaders/job.glsl"
#include "render/shaders/queues.glsl"
#include "render/shaders/visibility.glsl"

const uint kThreads = 64U;
layout(local_size_x = kThreads) in;

layout(buffer_reference, std430) writeonly buffer ListToWrite {
  BatchCommands commands[kBatchCount];
  uvec2 records[];
};

// The corners of a triangle are close in number, so a cluster's vertices take turns at this many entries.
const uint kRemembered = 32U;
// The vertex : 8; the triangle that stands for it : 7, and its place in that : 2; 1 more than its last user : 8.
// Triangles are counted as they are listed. 0 is empty.
shared uint remembered[kRemembered * kThreads];
const uint kLastUseShift = 24U;

uint entryOf(uint vertex) { return vertex % kRemembered * kThreads + gl_LocalInvocationIndex; }

uint recall(uint vertex) {
  const uint entry = remembered[entryOf(vertex)];
  return bitField(entry, 0U, 8U) == vertex ? entry : 0U;
}

// What a cluster's triangles of one material have in common.
struct Run {
  uint visible;
  uint first;  // in the cluster
  uint end;
  uint listed;  // of the first
  bool is_mirrored;
  bool shares_vertices;
};

// `triangle` is its packed corners, and then its number in the cluster. It is the cluster's `turn`th to be listed.
void listTriangle(Run run, uint turn, uint triangle) {
  uvec3 corners = unpackCorners(triangle);
  uvec3 entries = run.shares_vertices ? uvec3(recall(corners.x), recall(corners.y), recall(corners.z)) : uvec3(0U);
  const uvec3 uses = entries >> kLastUseShift;
  if (min(uses.y, uses.z) < uses.x) {
    corners = uses.y <= uses.z ? corners.yzx : corners.zxy;
    entries = uses.y <= uses.z ? entries.yzx : entries.zxy;
  }

  const uint listed = run.listed + turn - run.first;
  ListToWrite list = ListToWrite(draw.triangle_list);
  list.records[listed] = uvec2(packTriangle(run.visible, triangle >> 24U), packCorners(corners));
  WordsToWrite words = WordsToWrite(draw.triangle_list);
  const uint first_index = (kBatchCommandBytes + draw.list_capacity * kTriangleRecordBytes) / 4U + 3U * listed;
  [[unroll]] for (uint place = 0U; place < 3U; ++place) {
    const bool borrows = place > 0U && entries[place] != 0U && bitField(entries[place], 8U, 7U) >= run.first;
    const uint owner = borrows ? bitField(entries[place], 8U, 9U) : turn | place << 7U;
    remembered[entryOf(corners[place])] = corners[place] | owner << 8U | (turn + 1U) << kLastUseShift;
    words.at[first_index + (run.is_mirrored ? (3U - place) % 3U : place)] =
        vertexOfCorner(run.listed + bitField(owner, 0U, 7U) - run.first, owner >> 7U);
  }
}

const uint kNoTriangle = 0xFFFFFFFFU;

uint readTriangle(OpenCluster cluster, uint number, uint end) {
  return number < end ? packCorners(decodeTriangle(cluster, number)) | number << 24U : kNoTriangle;
}

uint maskOfCorners(uint triangle) {
  const uvec3 bits = uvec3(1U) << unpackCorners(triangle) % 32U;
  return bits.x | bits.y | bits.z;
}

// A GPU forgets its vertices every few dozen triangles, and the nearer they come to a strip, the less that costs. So
// the next is the one, of four that wait, which has most corners in common with the last two.
void listRun(OpenCluster cluster, Run run) {
  uvec4 waiting = uvec4(kNoTriangle);
  uvec4 masks = uvec4(0U);
  uvec2 last_masks = uvec2(0U);
  const uint kLead = 3U;
  uint taken = 0U;
  for (uint next = run.first; next < run.end + kLead; ++next) {
    const bvec4 is_free = equal(uvec4(0U, 1U, 2U, 3U), uvec4(taken));
    const uint read = readTriangle(cluster, next, run.end);
    waiting = mix(waiting, uvec4(read), is_free);
    masks = mix(masks, uvec4(maskOfCorners(read)), is_free);
    if (next < run.first + kLead) {
      ++taken;
      continue;
    }
    const uvec4 strangers = 2U - min(uvec4(bitCount(masks & (last_masks.x | last_masks.y))), 2U);
    const uvec4 ranks = mix(strangers << 10U | waiting >> 24U << 2U | uvec4(0U, 1U, 2U, 3U), uvec4(kNoTriangle),
                            equal(waiting, uvec4(kNoTriangle)));
    taken = min(min(ranks.x, ranks.y), min(ranks.z, ranks.w)) % 4U;
    last_masks = uvec2(masks[taken], last_masks.x);
    listTriangle(run, next - kLead, waiting[taken]);
  }
}

uint loadRange(OpenCluster cluster, uint index) {
  const uint count = rangeCount(cluster.record);
  return count == 1U ? findRange(cluster, 0U)
                     : loadWord(cluster.word + cluster.streams.ranges + keptBelow(index, count));
}

uint endOfRange(OpenCluster cluster, uint index) {
  return index + 1U < rangeCount(cluster.record) ? rangeFirstTriangle(loadRange(cluster, index + 1U))
                                                 : triangleCount(cluster.record);
}

// One-sided and two-sided.
uvec2 countSides(OpenCluster cluster) {
  uvec2 counts = uvec2(0U);
  for (uint i = 0U; i < rangeCount(cluster.record); ++i) {
    const uint range = loadRange(cluster, i);
    counts +=
        (rangeIsTwoSided(range) ? uvec2(0U, 1U) : uvec2(1U, 0U)) * (endOfRange(cluster, i) - rangeFirstTriangle(range));
  }
  return counts;
}

// In the list. The late phase carries on from the early.
uint firstOfBatch(uint batch) {
  uint first = pass.phase == kLate ? counters.batched_triangles[kEarly] : 0U;
  for (uint before = batchOf(pass.phase, 0U, kOneSided); before < batch; ++before)
    first += counters.batches[keptBelow(before, batch)].count;
  return first;
}

bool fitsList(uint batch, uint first) { return first + counters.batches[batch].count <= draw.list_capacity; }

const uint kNowhereInList = 0xFFFFFFFFU;

// Counts each lane's triangles for its batch; or in the second step, returns where they start. The lanes that share a
// batch do so with one atomic.
uint join(uint batch, uint count, uint width) {
  uint start = kNowhereInList;
  uint own = count > 0U ? batch : kBatchCount;
  for (uint next = subgroupMin(own); next < kBatchCount; next = subgroupMin(own)) {
    const uint kept = keptBelow(next, kBatchCount);
    const uint through = subgroupInclusiveAdd(own == next ? count : 0U);
    const uint total = subgroupMax(through);
    const uint widest = subgroupMax(own == next ? width : 0U);
    uint first = kNowhereInList;
    const bool leads = subgroupElect();
    if (leads && pass.step == kCountingStep) {
      atomicAdd(counters.batches[kept].count, total);
      atomicAdd(counters.batched_triangles[pass.phase], total);
      if (widest > counters.batches[kept].widest) atomicMax(counters.batches[kept].widest, widest);
    } else if (leads) {
      first = firstOfBatch(kept);
      first = fitsList(kept, first) ? first + atomicAdd(counters.batches[kept].listed, total) : kNowhereInList;
    }
    first = subgroupBroadcastFirst(first);
    if (own == next && first != kNowhereInList) start = first + through - count;
    if (own == next) own = kBatchCount;
  }
  return start;
}

// Some fragments need the weights of their corners, which no shared vertex could give.
bool sharesVertices(Cluster cluster, uint shader) {
  if (shapes(shader) && sceneHas(kSceneBlend)) return false;
  const bool reads_more_uvs = sceneHas(kSceneMoreUvs) && (attributeMask(cluster) & kAttributeMoreUvs) != 0U;
  return !reads_more_uvs || !(viewHas(kViewForward) || shapes(shader));
}

// Lanes that are not `wanting` only help to count.
void addCluster(bool wanting, uint pipeline, uint visible) {
  if (!subgroupAny(wanting)) return;
  const uvec2 item = enterVisible(visible);
  const OpenCluster cluster = openCluster(item.y);
  const uvec2 counts = wanting ? countSides(cluster) : uvec2(0U);
  uvec2 starts;
  [[dont_unroll]] for (uint sides = kOneSided; sides <= kTwoSided; ++sides)
    starts[sides] = join(batchOf(pass.phase, pipeline, sides), counts[sides], triangleCount(cluster.record));
  if (starts == uvec2(kNowhereInList)) return;

  for (uint vertex = 0U; vertex < min(vertexCount(cluster.record), kRemembered); ++vertex)
    remembered[entryOf(vertex)] = 0U;
  const bool is_mirrored = isMirrored(loadRef(item.x), openRigidPose(item.x));
  const bool shares = sharesVertices(cluster.record, shaderOfVisible(visible));
  for (uint i = 0U; i < rangeCount(cluster.record); ++i) {
    const uint range = loadRange(cluster, i);
    const uint sides = rangeIsTwoSided(range) ? kTwoSided : kOneSided;
    const Run run = Run(visible, rangeFirstTriangle(range), endOfRange(cluster, i), starts[sides], is_mirrored, shares);
    if (run.listed == kNowhereInList) continue;
    listRun(cluster, run);
    starts[sides] += run.end - run.first;
  }
}

void writeCommands(uint index) {
  const uint batch = batchOf(pass.phase, 0U, kOneSided) + index;
  const Batch own = counters.batches[batch];
  const uint first = firstOfBatch(batch);
  const bool is_listed = fitsList(batch, first);
  ListToWrite list = ListToWrite(draw.triangle_list);
  list.commands[batch] =
      BatchCommands(uvec4(3U * own.widest, is_listed || own.count == 0U ? 0U : clusterCountOf(index / 2U), 0U, 0U),
                    is_listed ? uvec4(3U * own.count, 1U, 3U * first, 0U) : uvec4(0U), uvec4(0U));
}

void main() {
  if (pass.step == kListingStep && gl_GlobalInvocationID.x < kPhaseBatches) writeCommands(gl_GlobalInvocationID.x);
  const bool by_meshes = drawsMeshes(draw.view_features, draw.device_features);
  // Workgroups take turns across the bins too, so that none has the start of every bin.
  uint group = gl_WorkGroupID.x;
  [[dont_unroll]] for (uint bin = 0U; bin < kBinCount; ++bin) {
    const uint count = isHardwareBin(draw.view_features, bin) ? queueLength(binQueue(pass.phase, bin)) : 0U;
    const uint groups = (count + kThreads - 1U) / kThreads;
    for (; group < groups; group += gl_NumWorkGroups.x) {
      const uint index = group * kThreads + gl_LocalInvocationIndex;
      const uint visible = visibleIndex(bin, keptBelow(index, count));
      const uint shader = shaderOfVisible(visible);
      [[dont_unroll]] for (uint by_host = 0U; by_host < 2U; ++by_host) {
        const bool is_drawn = by_host == 0U ? !by_meshes && isDrawnByBin(bin, shader) : isDrawnByHost(shader);
        addCluster(index < count && is_drawn, by_host == 0U ? bin : pipelineOfHost(shader), visible);
      }
    }
    group -= groups;
  }
}
