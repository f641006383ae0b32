// Sorts a phase's clusters that have material shaders of the host's, so that each shader takes one draw. Step 0 counts
// them, and step 1 lists where they are in the visible lists.
#version 460

#include "render/shaders/queues.glsl"

layout(local_size_x = kCullThreads) in;

void sortCluster(uint visible) {
  const uint shader = shaderOfVisible(visible);
  if (shader < kFirstHostShader) return;
  const uint queue = shaderQueue(pass.phase, shader);
  if (pass.step == 0U) {
    atomicAdd(counters.queues[queue].work, 1U);
    return;
  }
  uint first = 0U;
  for (uint before = kFirstHostShader; before < shader; ++before)
    first += counters.queues[shaderQueue(pass.phase, before)].work;
  const uint place = atomicAdd(counters.queues[queue].count, 1U);
  if (place == 0U) counters.queues[queue].first = first;
  storeItem(kSortedList, first + place, uvec2(visible, 0U));
}

void sortBin(uint bin) {
  const uint count = queueLength(binQueue(pass.phase, bin));
  for (uint i = gl_GlobalInvocationID.x; i < count; i += gl_NumWorkGroups.x * kCullThreads)
    sortCluster(visibleIndex(bin, i));
}

void main() {
  sortBin(kHostBin);
  sortBin(kCutoutBin);
}
