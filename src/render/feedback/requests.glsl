// How views and rays ask for pages. All the requests of a frame go into one list.
#ifndef MYRIAD_REQUESTS_GLSL
#define MYRIAD_REQUESTS_GLSL

#extension GL_KHR_shader_subgroup_ballot : require

#include "render/scene/scene.glsl"

layout(buffer_reference, std430, buffer_reference_align = 4) buffer SharedWords { uint at[]; };
layout(buffer_reference, std430, buffer_reference_align = 4) writeonly buffer PendingRequests { PendingRequest at[]; };

// Tells streaming that the group with this leaf is wanted, resident or not. Its priority word gathers the largest
// priority over all instances and views, and the first to raise it from zero lists the group.
void requestGroup(bool wanting, Mesh mesh, uint leaf, float priority, bool prefetched) {
  SharedWords priorities = SharedWords(scene.pool);
  const uint word = mesh.first_priority + leaf - groupSlot(mesh.root, 0U);
  const uint bits = floatBitsToUint(priority) | (prefetched ? 0U : kNeeded);
  const bool is_first = wanting && priorities.at[word] < bits && atomicMax(priorities.at[word], bits) == 0U;
  const uvec4 ballot = subgroupBallot(is_first);
  if (subgroupBallotBitCount(ballot) == 0U) return;

  SharedWords count = SharedWords(scene.request_count);
  uint first = 0U;
  if (subgroupElect()) first = atomicAdd(count.at[0], subgroupBallotBitCount(ballot));
  const uint place = subgroupBroadcastFirst(first) + subgroupBallotExclusiveBitCount(ballot);
  PendingRequests requests = PendingRequests(scene.requests);
  if (is_first && place < scene.request_capacity) requests.at[place] = PendingRequest(leaf, word, 0U);
  if (is_first && place >= scene.request_capacity) atomicExchange(priorities.at[word], 0U);
}

#endif
