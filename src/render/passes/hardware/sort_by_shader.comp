// Sorts the clusters that the host's material shaders draw, so that each shader takes one draw: in the forward pipeline
// a phase's, and otherwise the shaped ones of both phases. Step 0 counts them, and step 1 lists where they are in the
// visible lists.
#version 460

#include "render/poses/displacement.glsl"
#include "render/shaders/queues.glsl"

layout(local_size_x = kCullThreads) in;

const bool kForward = hasAny(kViewFeatures, kViewForward);

void sortCluster(uint visible) {
  const uint shader = shaderOfVisible(visible);
  if (kForward ? shader < kFirstHostShader : !shapes(shader)) return;
  const uint queue = sortedQueue(shader);
  if (pass.step == 0U) {
    atomicAdd(counters.queues[queue].work, 1U);
    return;
  }
  uint first = 0U;
  for (uint before = kFirstHostShader; before < shader; ++before) first += counters.queues[sortedQueue(before)].work;
  const uint place = atomicAdd(counters.queues[queue].count, 1U);
  if (place == 0U) counters.queues[queue].first = first;
  storeItem(kSortedList, first + place, uvec2(visible, 0U));
}

void sortBin(uint bin) {
  const uint count = queueLength(binQueue(pass.phase, bin)) + (kForward ? 0U : queueLength(binQueue(kLate, bin)));
  for (uint i = gl_GlobalInvocationID.x; i < count; i += gl_NumWorkGroups.x * kCullThreads)
    sortCluster(visibleIndex(bin, i));
}

void main() {
  sortBin(kHostBin);
  if (kForward) sortBin(kCutoutBin);
}
