// Appending to the work lists. A subgroup appends together, with one atomic.
#ifndef MYRIAD_QUEUES_GLSL
#define MYRIAD_QUEUES_GLSL

#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_vote : require

#include "render/feedback/requests.glsl"
#include "render/shadows/map_states.glsl"

layout(buffer_reference, std430) buffer CountersToWrite { Counters all; };
layout(buffer_reference, std430) writeonly buffer ItemsToWrite { uvec2 at[]; };

Address addressOfCounters() { return draw.counters; }
#define counters CountersToWrite(draw.counters).all

// Items that one workgroup takes from a queue at a time: a thread each, or a thread for each of their children.
const uint kItemsPerWorkgroup = kCullThreads;
const uint kParentsPerWorkgroup = kCullThreads / kMaxChildren;

// At most this many share a queue. More would only start, and raise its command, more often.
const uint kCullWorkgroups = 2048U;
// The same for a rasteriser's queue: a few times what the largest GPUs run at once.
const uint kRasterWorkgroups = 8192U;

// Returns the first of `count` new places in a queue, and makes the queue's command cover them.
uint takePlaces(uint count, uint queue, uint per_workgroup, uint max_work) {
  const uint first = atomicAdd(counters.queues[queue].count, count);
  const uint work = (first + count + per_workgroup - 1U) / per_workgroup;
  // Thousands of atomics on one address take longer than all the culling, so none is made that cannot matter.
  const uint before = (first + per_workgroup - 1U) / per_workgroup;
  if (work > before && before < max_work) atomicMax(counters.queues[queue].work, min(work, max_work));
  return first;
}

// A place for each lane that is `wanting`.
uint takePlace(bool wanting, uint queue, uint per_workgroup, uint max_work) {
  const uvec4 ballot = subgroupBallot(wanting);
  const uint count = subgroupBallotBitCount(ballot);
  if (count == 0U) return 0U;
  uint first = 0U;
  if (subgroupElect()) first = takePlaces(count, queue, per_workgroup, max_work);
  return subgroupBroadcastFirst(first) + subgroupBallotExclusiveBitCount(ballot);
}

// The sum over the subgroup, in one lane that is `wanting`, and 0 in the rest. It is a scan because NVIDIA's compiler
// can lose the result of subgroupAdd in a large shader.
uint sumInOneLane(bool wanting, uint amount) {
  const uint last = subgroupBallotFindMSB(subgroupBallot(wanting));
  const uint sum = subgroupInclusiveAdd(wanting ? amount : 0U);
  return wanting && gl_SubgroupInvocationID == last ? sum : 0U;
}

void storeItem(uint list, uint index, uvec2 item) {
  ItemsToWrite items = ItemsToWrite(draw.work);
  items.at[list * draw.capacity + index] = item;
}

// Appends an item for the current view. Returns false to a lane whose item did not fit.
bool append(bool wanting, uint queue, uint list, uint per_workgroup, uvec2 item) {
  const uint place = takePlace(wanting, queue, per_workgroup, kCullWorkgroups);
  if (wanting && place < draw.capacity) storeItem(list, place, uvec2(withView(item.x), item.y));
  return !wanting || place < draw.capacity;
}

// Items; see kSurveyedList.
uint roomForGroups(uint phase) { return kCapped && phase == kEarly ? draw.detail_capacity : draw.capacity; }

// As append, for a group, which takes an item for each share of its clusters.
bool appendGroup(bool wanting, uint phase, uvec2 item, uint clusters) {
  if (!subgroupAny(wanting)) return true;
  const uint shares = wanting ? sharesOf(clusters) : 0U;
  const uint through = subgroupInclusiveAdd(shares);
  const uint count = subgroupMax(through);
  uint first = 0U;
  if (subgroupElect()) first = takePlaces(count, groupQueue(phase), kCullThreads / kShareClusters, kCullWorkgroups);
  const uint place = subgroupBroadcastFirst(first) + through - shares;
  for (uint share = 0U; share < shares && place + share < roomForGroups(phase); ++share) {
    storeItem(kGroupList, place + share, uvec2(withView(item.x), item.y | share << kShareShift));
  }
  return !wanting || place + shares <= roomForGroups(phase);
}

// Prefetch traversals stop once a list is a quarter full, so that they do not crowd out what is drawn.
void appendPrefetch(bool wanting, uint step, uvec2 item) {
  const uint queue = nodeQueue(kEarly, step);
  append(wanting && counters.queues[queue].count < draw.capacity / 4U, queue, kNodeList + step % 2U,
         kParentsPerWorkgroup, item);
}

// Something is drawn coarser than was asked.
void noteStandIn(bool drawn, float error) {
  if (!subgroupAny(drawn)) return;
  markMap(drawn, kUnfinishedMap);
  const float worst = subgroupMax(drawn ? error : 0.0);
  if (subgroupElect() && floatBitsToUint(worst) > counters.achieved_error) {
    atomicMax(counters.achieved_error, floatBitsToUint(worst));
  }
}

// Asks for the group with this leaf, without which the picture would be `error` pixels out. What a view sees has
// priorities above 1. A view that only gets its pages ready keeps their order, below 1.
void requestDetail(bool wanting, Mesh mesh, uint leaf, float error, bool prefetched) {
  float priority = error / draw.cut.pixel_error;
  if (draw.cut.prefetch != 0U) priority = 1.0 - 1.0 / (2.0 + log2(max(priority, kPrefetchError)));
  requestGroup(wanting, mesh, leaf, priority, prefetched);
}

#endif
