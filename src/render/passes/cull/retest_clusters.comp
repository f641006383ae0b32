// A thread for each cluster that the early phase deferred. Those that this frame's depth does not hide are drawn.
#version 460

#include "render/passes/cull/bins.glsl"

layout(local_size_x = kCullThreads) in;

void main() {
  const uint count = queueLength(kHiddenClusterQueue);
  for (uint first = gl_WorkGroupID.y * kCullThreads; first < count; first += gl_NumWorkGroups.y * kCullThreads) {
    const uint i = first + gl_LocalInvocationIndex;
    const uvec2 item = enterItem(kHiddenClusterList, keptBelow(i, count));
    const Cluster cluster = loadCluster(item.y);
    drawOrDefer(sightCluster(i < count, item, loadRef(item.x), openPose(item.x), cluster), item, cluster);
  }
}
