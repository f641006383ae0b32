// One step down the trees, with a thread for each child of each queued node. A child that is in view and needs detail
// is queued for the next step or, if it is a group, for its clusters to be chosen. A scout only asks for groups.
#version 460

#include "render/passes/cull/bounds.glsl"
#include "render/passes/cull/capacity.glsl"

layout(local_size_x = kCullThreads) in;

void visitChild(bool exists, uint walker, uint slot) {
  const bool scouting = (walker & kScout) != 0U;
  Mesh mesh;
  Node node;
  float error = 0.0;
  float least_error = 0.0;  // of the groups that its clusters were made from
  bool is_group = false;
  bool scouted = false;
  bool wanted = false;
  bool occluded = false;
  if (exists) {
    Instance instance = loadWalker(walker);
    mesh = loadMesh(instance.mesh);
    const Pose pose = openPose(walker);
    node = loadNode(slot, pose);
    const float floor = stretched(loadFloor(mesh, slot), pose);
    instance = forNode(instance, mesh, slot);
    is_group = node.link == kNoLink || linksToClusters(node.link);
    error =
        node.error >= kInfiniteError ? kInfiniteError : projectError(instance, view.lod_eye, node.sphere, node.error);
    if (slot < groupSlot(mesh.root, mesh.tip_groups)) error = 0.0;  // the instance has dealt with its tip
    scouted = scouting && error > kScoutError * view.pixel_error;
    if (!scouting && error > view.pixel_error) {
      least_error = projectLeastError(instance, view.lod_eye, node.sphere, floor);
      const OrientedBox box = placeNode(instance, node);
      const Footprint footprint = project(box, walker);
      // An inner node is never put off: the early walk must count every group of its instances.
      occluded = footprint.in_view && (is_group || pass.phase == kLate) && isOccluded(box, footprint);
      wanted = footprint.in_view && !(occluded && pass.phase == kLate);
    }
  }

  const bool resident = wanted && is_group && node.link != kNoLink;
  const uint next_list = kNodeList + (pass.step + 1U) % 2U;
  bool fits = append(wanted && !is_group, nodeQueue(pass.phase, pass.step + 1U), next_list, kParentsPerWorkgroup,
                     uvec2(walker, node.link));
  fits = appendGroup(resident && !occluded, pass.phase, uvec2(walker, slot), linkCount(node.link)) && fits;
  fits =
      append(wanted && occluded, kHiddenGroupQueue, kHiddenGroupList, kItemsPerWorkgroup, uvec2(walker, slot)) && fits;
  if (!fits) noteDropped(error);
  if (resident) tallyGroup(linkCount(node.link), least_error, error);
  requestGroup((scouted || (wanted && !occluded)) && is_group, mesh, slot, error, scouting);
  if (view.scout_turn < kScoutTurns) appendScout(scouted && !is_group, pass.step + 1U, uvec2(walker, node.link));
}

void main() {
  const uint count = queueLength(nodeQueue(pass.phase, pass.step));
  const uint child = gl_LocalInvocationIndex % kMaxChildren;
  beginTally(kGroupTally);
  for (uint first = gl_WorkGroupID.y * kParentsPerWorkgroup; first < count;
       first += gl_NumWorkGroups.y * kParentsPerWorkgroup) {
    const uint i = first + gl_LocalInvocationIndex / kMaxChildren;
    const uvec2 item = i < count ? loadItem(kNodeList + pass.step % 2U, i) : uvec2(0U);
    visitChild(i < count && child < linkCount(item.y), item.x, linkFirst(item.y) + child);
  }
  endTally(kGroupTally);
}
