// A thread an instance: culls it by distance, size, frustum and occlusion, then starts the walk down its tree.
// One that is so far away that a single cluster will do goes straight to a bin.
//
// While the camera moves, instances also take turns to be scouted: walked whether they can be seen or not, only to ask
// for their pages. So what comes round a corner, or into the edge of the view, is resident already.
#version 460

#include "render/passes/cull/bins.glsl"

layout(local_size_x = kCullThreads) in;

// How far down the tip of a mesh an instance gets: the tip is the first groups, which have one cluster each.
struct Descent {
  uint group;   // the last that is wanted and resident
  uint link;    // its cluster
  float error;  // of that group, or of the next if that is wanted too
  bool wants_next;
};

Descent descend(Instance instance, Mesh mesh, uint rig, uint root_page) {
  Descent descent = Descent(0U, root_page, 0.0, false);
  for (uint group = 1U; group <= mesh.tip_groups && group < mesh.group_count; ++group) {
    const uint leaf = groupSlot(mesh.root, group);
    const Node node = loadNode(leaf, rig);
    const float error = projectError(forNode(instance, mesh, leaf), view.lod_eye, node.sphere, node.error);
    if (error <= view.pixel_error) break;
    descent.error = error;
    descent.wants_next = group == mesh.tip_groups || node.link == kNoLink;
    if (descent.wants_next) break;
    descent.group = group;
    descent.link = node.link;
  }
  return descent;
}

bool isWithinDrawDistance(Instance instance, Node root) {
  return length(transformPoint(instance, view.eye, root.sphere.xyz)) - root.sphere.w * instance.scale <=
         instance.draw_distance;
}

void draw(bool visible, uint walker, Instance instance, Mesh mesh, uint root_link, uint root_page,
          Footprint footprint) {
  Descent descent = Descent(0U, root_page, 0.0, false);
  if (visible) descent = descend(instance, mesh, rigOf(walker), root_page);
  const bool walk = descent.wants_next && descent.group + 1U == mesh.tip_groups;
  const bool alone = visible && !walk;
  const uint leaf = groupSlot(mesh.root, descent.group);

  Cluster cluster;
  if (alone) cluster = loadCluster(linkFirst(descent.link));
  appendVisible(alone, uvec2(walker, linkFirst(descent.link)), cluster, footprint);
  requestGroup(alone && descent.error > 0.0, mesh, descent.wants_next ? leaf + 1U : leaf, descent.error, false);
  noteStandIn(alone && descent.wants_next, descent.error);

  // The tip is queued here, before any other group can fill the list, so it is always there to fall back on.
  append(walk, groupQueue(pass.phase), kGroupList, kParentsPerWorkgroup, uvec2(walker, leaf | kTip));
  append(walk, nodeQueue(pass.phase, 0U), kNodeList, kParentsPerWorkgroup, uvec2(walker, root_link));
}

void scout(bool in_range, uint index, Instance instance, Mesh mesh, uint root_link) {
  bool wanted = in_range && mesh.tip_groups < mesh.group_count;
  if (wanted) {
    const uint leaf = groupSlot(mesh.root, mesh.tip_groups);
    wanted = needsDetail(forNode(instance, mesh, leaf), view.lod_eye, loadNode(leaf, rigOf(index)),
                         kScoutError * view.pixel_error);
  }
  appendScout(wanted, 0U, uvec2(index | kScout, root_link));
}

// An instance may walk in several cascades, and the lists have room for only so many roots.
bool admitCaster(bool visible) {
  return takePlace(visible, kCasterQueue, 1U, 0U) < view.capacity - view.detail_capacity && visible;
}

void cullInstance(bool exists, uint index, bool scouted) {
  Instance own;
  Mesh mesh;
  uint root_page = kNoLink;
  if (exists) {
    own = loadInstance(index);
    mesh = loadMesh(own.mesh);
    if (own.serial != 0U && own.serial == mesh.serial) root_page = loadNode(groupSlot(mesh.root, 0U)).link;
  }
  Node root;
  if (root_page != kNoLink) root = loadNode(mesh.root, rigOf(index));
  const bool in_range = root_page != kNoLink && isWithinDrawDistance(own, root);

  for (uint cascade = 0U; cascade < (kCasting ? kCascadeCount : 1U); ++cascade) {
    const uint walker = withCascade(index, cascade);
    const Instance instance = forWalker(own, walker);
    Footprint footprint;
    bool visible = false;
    bool occluded = false;
    if (in_range) {
      const OrientedBox box = placeNode(instance, root);
      footprint = project(box, walker);
      visible = footprint.in_view && footprint.pixels >= unpackHalf2x16(own.detail).x * float(view.supersampling);
      occluded = visible && isOccluded(box, footprint);
    }
    if (kCasting) visible = admitCaster(visible);
    if (pass.phase == kEarly) {
      append(occluded, kHiddenInstanceQueue, kHiddenInstanceList, kItemsPerWorkgroup, uvec2(index, 0U));
    }
    if (subgroupAny(visible && !occluded)) {
      draw(visible && !occluded, walker, instance, mesh, root.link, root_page, footprint);
    }
  }
  if (scouted) scout(in_range, index, own, mesh, root.link);
}

void main() {
  const uint count = pass.phase == kEarly ? view.instance_count : queueLength(kHiddenInstanceQueue);
  for (uint first = gl_WorkGroupID.y * kCullThreads; first < count; first += gl_NumWorkGroups.y * kCullThreads) {
    const uint i = first + gl_LocalInvocationIndex;
    const bool scouted = pass.phase == kEarly && first / kCullThreads % kScoutTurns == view.scout_turn;
    cullInstance(i < count, pass.phase == kEarly || i >= count ? i : loadItem(kHiddenInstanceList, i).x, scouted);
  }
}
