// One step down the BVHs, with a thread for each child of each queued node. A child that is in view and needs detail
// is queued for the next step or, if it is a group, for its clusters to be chosen. A prefetch only asks for groups.
#version 460

#include "render/feedback/prefetch.glsl"
#include "render/passes/cull/as_impostor.glsl"
#include "render/passes/cull/capacity.glsl"
#include "render/passes/cull/insides.glsl"

layout(local_size_x = kCullThreads) in;

void visitChild(bool exists, uint ref, uint slot) {
  const bool prefetching = (ref & kPrefetch) != 0U;
  Mesh mesh;
  Node node;
  float error = 0.0;
  float least_error = 0.0;  // of the groups that its clusters were made from
  float most_error = 0.0;   // at which they may be drawn
  bool is_group = false;
  bool prefetched = false;
  bool wanted = false;
  bool occluded = false;
  if (exists) {
    Instance instance = loadRef(ref);
    mesh = loadMesh(instance.mesh);
    const Pose pose = openPose(ref);
    node = loadNode(slot, pose);
    const float min_error = stretched(loadMinError(mesh, slot), pose);
    instance = forNode(withInsides(instance, mesh, pose), mesh, slot);
    is_group = node.link == kNoLink || linksToClusters(node.link);
    error =
        node.error >= kInfiniteError ? kInfiniteError : projectError(instance, view.lod_eye, node.sphere, node.error);
    if (slot < groupSlot(mesh.root, mesh.tail_groups)) error = 0.0;  // the instance has dealt with its tail
    if (prefetching && error > 0.0) {
      const float expected = expectedError(instance, node);
      prefetched = max(error, expected) > kPrefetchError * draw.cut.pixel_error;
      error = expected;
    }
    if (!prefetching && error > draw.cut.pixel_error) {
      least_error = projectLeastError(instance, view.lod_eye, node.sphere, min_error);
      const OrientedBox box = placeNode(instance, node);
      const Footprint footprint = project(box);
      // An inner node is never deferred: the early traversal must count every group of its instances.
      occluded = footprint.in_view && (is_group || pass.phase == kLate) && isOccluded(box, footprint);
      wanted = footprint.in_view && !(occluded && pass.phase == kLate);
      most_error = error;
      if (wanted && is_group && pass.phase == kEarly)
        most_error = min(error, errorThatEndsMesh(ref, instance, mesh, pose, error));
    }
  }

  const bool resident = wanted && is_group && node.link != kNoLink;
  const uint next_list = kNodeList + (pass.step + 1U) % 2U;
  bool fits = append(wanted && !is_group, nodeQueue(pass.phase, pass.step + 1U), next_list, kParentsPerWorkgroup,
                     uvec2(ref, node.link));
  fits = appendGroup(resident && !occluded, pass.phase, uvec2(ref, slot), linkCount(node.link)) && fits;
  fits = append(wanted && occluded, kHiddenGroupQueue, kHiddenGroupList, kItemsPerWorkgroup, uvec2(ref, slot)) && fits;
  if (!fits) noteDropped(error);
  if (resident) tallyGroup(ref, linkCount(node.link), min(least_error, most_error), most_error);
  requestDetail((prefetched || (wanted && !occluded)) && is_group, mesh, slot, error, prefetching);
  if (draw.prefetch_turn < kPrefetchTurns)
    appendPrefetch(prefetched && !is_group, pass.step + 1U, uvec2(ref, node.link));
}

void main() {
  const uint count = queueLength(nodeQueue(pass.phase, pass.step));
  const uint child = gl_LocalInvocationIndex % kMaxChildren;
  beginTally(groupTally(pass.phase));
  for (uint first = gl_WorkGroupID.y * kParentsPerWorkgroup; first < count;
       first += gl_NumWorkGroups.y * kParentsPerWorkgroup) {
    const uint i = first + gl_LocalInvocationIndex / kMaxChildren;
    const uvec2 item = enterItem(kNodeList + pass.step % 2U, keptBelow(i, count));
    visitChild(i < count && child < linkCount(item.y), item.x, linkFirst(item.y) + child);
  }
  endTally(groupTally(pass.phase));
}
