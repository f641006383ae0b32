// One step down the trees, with a thread for each child of each queued node. A child that is in view and needs detail
// is queued for the next step or, if it is a group, for its clusters to be chosen.
#version 460

#include "render/passes/cull/bounds.glsl"
#include "render/passes/cull/capacity.glsl"

layout(local_size_x = kCullThreads) in;

void visitChild(bool exists, uint index, uint slot) {
  Mesh mesh;
  Node node;
  float error = 0.0;
  bool is_group = false;
  bool wanted = false;
  bool occluded = false;
  if (exists) {
    const Instance instance = loadInstance(index);
    mesh = loadMesh(instance.mesh);
    node = loadNode(slot);
    is_group = node.link == kNoLink || linksToClusters(node.link);
    error = node.error >= kInfiniteError ? kInfiniteError : projectError(instance, view.eye, node.sphere, node.error);
    if (error > view.pixel_error && slot != groupSlot(mesh.root, 0U)) {
      const OrientedBox box = placeNode(instance, node);
      const Footprint footprint = project(box);
      // An inner node is never put off: the early walk must count every group of its instances.
      occluded = footprint.in_view && (is_group || pass.phase == kLate) && isOccluded(box, footprint);
      wanted = footprint.in_view && !(occluded && pass.phase == kLate);
    }
  }

  const bool resident = wanted && is_group && node.link != kNoLink;
  const bool put_off = wanted && occluded;
  const uint next_list = kNodeList + (pass.step + 1U) % 2U;
  bool fits = append(wanted && !is_group, nodeQueue(pass.phase, pass.step + 1U), next_list, kParentsPerWorkgroup,
                     uvec2(index, node.link));
  fits = append(resident && !occluded, groupQueue(pass.phase), kGroupList, kParentsPerWorkgroup, uvec2(index, slot)) &&
         fits;
  fits = append(put_off, kHiddenGroupQueue, kHiddenGroupList, kItemsPerWorkgroup, uvec2(index, slot)) && fits;
  if (!fits) noteDropped(error);
  countCandidates(resident, linkCount(node.link), error);
  requestGroup(wanted && is_group && !occluded, mesh, slot, error);
}

void main() {
  const uint count = queueLength(nodeQueue(pass.phase, pass.step));
  const uint child = gl_LocalInvocationIndex % kMaxChildren;
  for (uint first = gl_WorkGroupID.y * kParentsPerWorkgroup; first < count;
       first += gl_NumWorkGroups.y * kParentsPerWorkgroup) {
    const uint i = first + gl_LocalInvocationIndex / kMaxChildren;
    const uvec2 item = i < count ? loadItem(kNodeList + pass.step % 2U, i) : uvec2(0U);
    visitChild(i < count && child < linkCount(item.y), item.x, linkFirst(item.y) + child);
  }
}
