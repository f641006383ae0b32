// A thread for each cluster of each queued group. The cluster is in the cut unless the group that it was made from
// both needs detail and is resident.
#version 460

#include "render/passes/cull/bins.glsl"
#include "render/passes/cull/capacity.glsl"

layout(local_size_x = kCullThreads) in;

void visitCluster(bool exists, uvec2 group, bool is_tail, uint child, float allowed_error) {
  Instance instance;
  Mesh mesh;
  Pose pose;
  Cluster cluster;
  uint slot = 0U;
  uint refined_leaf = 0U;
  float error = 0.0;
  bool in_cut = false;
  if (exists) {
    instance = loadRef(group.x);
    mesh = loadMesh(instance.mesh);
    pose = openPose(group.x);
    const Node node = loadNode(group.y, pose);
    slot = linkFirst(node.link) + child;
    in_cut = child < linkCount(node.link) &&
             (is_tail || allowed_error == draw.cut.pixel_error ||
              needsDetail(forNode(instance, mesh, group.y), view.lod_eye, node, allowed_error));
  }
  if (in_cut) {
    cluster = loadCluster(slot);
    if (cluster.refined != kNoGroup) {
      refined_leaf = groupSlot(mesh.root, cluster.refined);
      const Node refined = loadNode(refined_leaf, pose);
      error = projectError(forNode(instance, mesh, refined_leaf), view.lod_eye, refined.sphere, refined.error);
      in_cut = error <= allowed_error || refined.link == kNoLink;
    }
  }

  // A stand-in asks for its detail itself, because it may be what hides that group from the traversal.
  const bool too_coarse =
      cullCluster(in_cut, uvec2(group.x, slot), instance, pose, cluster) && error > draw.cut.pixel_error;
  requestDetail(too_coarse, mesh, refined_leaf, error, false);
  noteStandIn(too_coarse, error);
}

void main() {
  // The late queue starts with groups that the early phase deferred, which keep the early phase's error.
  const uint count = queueLength(groupQueue(pass.phase));
  const float own_error = allowedError(pass.phase);
  const float early_error = pass.phase == kLate ? allowedError(kEarly) : own_error;
  noteFitted(own_error);
  const uint kShares = kCullThreads / kShareClusters;
  for (uint first = gl_WorkGroupID.y * kShares; first < count; first += gl_NumWorkGroups.y * kShares) {
    const uint i = first + gl_LocalInvocationIndex / kShareClusters;
    const uvec2 item = enterItem(kGroupList, keptBelow(i, count));
    const float allowed_error = (item.y & kDeferred) != 0U ? early_error : own_error;
    const uint child = bitField(item.y, kShareShift, 2U) * kShareClusters + gl_LocalInvocationIndex % kShareClusters;
    visitCluster(i < count, uvec2(item.x, bitField(item.y, 0U, kShareShift)), (item.y & kTail) != 0U, child,
                 allowed_error);
  }
}
