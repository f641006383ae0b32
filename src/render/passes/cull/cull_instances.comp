// A thread an instance: culls it by distance, size, frustum and occlusion, then starts the walk down its tree.
// One that is so far away that its root cluster will do goes straight to a bin.
#version 460

#include "render/passes/cull/bins.glsl"

layout(local_size_x = kCullThreads) in;

bool isWorthDrawing(Instance instance, Node root, Footprint footprint) {
  const float range = length(transformPoint(instance, view.eye, root.sphere.xyz)) - root.sphere.w * instance.scale;
  return footprint.in_view && range <= instance.draw_distance && footprint.pixels >= unpackHalf2x16(instance.detail).x;
}

void cullInstance(bool exists, uint index) {
  Instance instance;
  Mesh mesh;
  uint root_page = kNoLink;
  if (exists) {
    instance = loadInstance(index);
    mesh = loadMesh(instance.mesh);
    if (instance.serial != 0U && instance.serial == mesh.serial) root_page = loadNode(groupSlot(mesh.root, 0U)).link;
  }

  Node root;
  Footprint footprint;
  bool visible = false;
  bool occluded = false;
  if (root_page != kNoLink) {
    root = loadNode(mesh.root);
    const OrientedBox box = placeNode(instance, root);
    footprint = project(box);
    visible = isWorthDrawing(instance, root, footprint);
    occluded = visible && isOccluded(box, footprint);
    visible = visible && !occluded;
  }
  if (pass.phase == kEarly) {
    append(occluded, kHiddenInstanceQueue, kHiddenInstanceList, kItemsPerWorkgroup, uvec2(index, 0U));
  }

  Cluster cluster;
  bool walk = false;
  if (visible) {
    cluster = loadCluster(linkFirst(root_page));
    walk = cluster.refined != kNoGroup &&
           needsDetail(instance, view.eye, loadNode(groupSlot(mesh.root, cluster.refined)), view.pixel_error);
  }
  appendVisible(visible && !walk, uvec2(index, linkFirst(root_page)), cluster, footprint);
  // The root group is queued here, before any other can fill the list, so it is always there to fall back on.
  append(walk, groupQueue(pass.phase), kGroupList, kParentsPerWorkgroup, uvec2(index, groupSlot(mesh.root, 0U)));
  append(walk, nodeQueue(pass.phase, 0U), kNodeList, kParentsPerWorkgroup, uvec2(index, root.link));
}

void main() {
  const uint count = pass.phase == kEarly ? view.instance_count : queueLength(kHiddenInstanceQueue);
  for (uint first = gl_WorkGroupID.y * kCullThreads; first < count; first += gl_NumWorkGroups.y * kCullThreads) {
    const uint i = first + gl_LocalInvocationIndex;
    cullInstance(i < count, pass.phase == kEarly || i >= count ? i : loadItem(kHiddenInstanceList, i).x);
  }
}
