// A thread for each cluster of each queued group. The cluster is in the cut unless the group that it was made from
// both needs detail and is resident.
//
// Under a cap on triangles, the early phase runs it twice. First, each cluster that is seen tallies its triangles at
// all the errors at which it would be in the cut.
#version 460

#include "render/passes/cull/as_impostor.glsl"
#include "render/passes/cull/bins.glsl"
#include "render/passes/cull/capacity.glsl"
#include "render/passes/cull/insides.glsl"

layout(local_size_x = kCullThreads) in;

bool isSurvey() { return kCapped && pass.step == kSurveyRun; }

void visitCluster(bool exists, uvec2 group, bool is_tail, uint child, float allowed_error) {
  Instance instance;
  Mesh mesh;
  Pose pose;
  Cluster cluster;
  uint slot = 0U;
  uint refined_leaf = 0U;
  float error = 0.0;
  vec2 span = vec2(0.0, kNoImpostor);  // the allowed errors at which it is in the cut
  bool in_cut = false;
  if (exists) {
    instance = loadRef(group.x);
    mesh = loadMesh(instance.mesh);
    pose = openPose(group.x);
    instance = withInsides(instance, mesh, pose);
    const Node node = loadNode(group.y, pose);
    slot = linkFirst(node.link) + child;
    if (!is_tail && node.error < kInfiniteError && (kCapped || allowed_error != draw.cut.pixel_error))
      span.y = projectError(forNode(instance, mesh, group.y), view.lod_eye, node.sphere, node.error);
    in_cut = child < linkCount(node.link) && span.y > allowed_error;
  }
  if (kCapped && in_cut) {
    const float of_instance = isSurvey() ? allowed_error : counters.cap.error;
    const float end = errorThatEndsMesh(group.x, instance, mesh, pose, isSurvey() ? span.y : of_instance);
    span.y = min(span.y, end);
    in_cut = end > of_instance;
  }
  if (in_cut) {
    cluster = loadCluster(slot);
    if (cluster.refined != kNoGroup) {
      refined_leaf = groupSlot(mesh.root, cluster.refined);
      const Node refined = loadNode(refined_leaf, pose);
      error = projectError(forNode(instance, mesh, refined_leaf), view.lod_eye, refined.sphere, refined.error);
      if (refined.link != kNoLink) span.x = error;
      in_cut = isSurvey() ? span.x < span.y : span.x <= allowed_error;
    }
  }

  const uvec2 item = uvec2(group.x, slot);
  const Sighting sighting = sightCluster(in_cut, item, instance, pose, cluster);
  if (isSurvey()) {
    if (sighting.in_view && !sighting.occluded) tally(kDetailTally, triangleCount(cluster), span.x, span.y);
    return;
  }
  // A stand-in asks for its detail itself, because it may be what hides that group from the traversal.
  const bool too_coarse = drawOrDefer(sighting, item, cluster) && error > draw.cut.pixel_error;
  requestDetail(too_coarse, mesh, refined_leaf, error, false);
  noteStandIn(too_coarse, error);
}

void main() {
  // The late queue starts with groups that the early phase deferred, which keep the early phase's error.
  const uint count = min(queueCount(groupQueue(pass.phase)), roomForGroups(pass.phase));
  const float own_error = isSurvey() ? fitGroups(kEarly, roomForClusters()).error : allowedError(pass.phase);
  const float early_error = pass.phase == kLate ? allowedError(kEarly) : own_error;
  noteFitted(own_error);
  if (isSurvey()) beginTally(kDetailTally);
  const uint kShares = kCullThreads / kShareClusters;
  for (uint first = gl_WorkGroupID.y * kShares; first < count; first += gl_NumWorkGroups.y * kShares) {
    const uint i = first + gl_LocalInvocationIndex / kShareClusters;
    const uvec2 item = enterItem(kGroupList, keptBelow(i, count));
    const float allowed_error = (item.y & kDeferred) != 0U ? early_error : own_error;
    const uint child = bitField(item.y, kShareShift, 2U) * kShareClusters + gl_LocalInvocationIndex % kShareClusters;
    visitCluster(i < count, uvec2(item.x, bitField(item.y, 0U, kShareShift)), (item.y & kTail) != 0U, child,
                 allowed_error);
  }
  if (isSurvey()) endTally(kDetailTally);
}
