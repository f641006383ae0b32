// A thread for each group that the early phase deferred. Those that this frame's depth does not hide are queued again.
#version 460

#include "render/passes/cull/capacity.glsl"
#include "render/shaders/bounds.glsl"

layout(local_size_x = kCullThreads) in;

void retestGroup(bool exists, uvec2 item, float allowed_error) {
  Mesh mesh;
  float error = 0.0;
  bool visible = false;
  bool drawn = false;
  uint clusters = 0U;
  if (exists) {
    Instance instance = loadRef(item.x);
    mesh = loadMesh(instance.mesh);
    instance = forNode(instance, mesh, item.y);
    const Node node = loadNode(item.y, openPose(item.x));
    const OrientedBox box = placeNode(instance, node);
    error = projectError(instance, view.lod_eye, node.sphere, node.error);
    visible = !isOccluded(box, project(box));
    drawn = visible && node.link != kNoLink && error > allowed_error;
    clusters = linkCount(node.link);
  }
  // These fit, with the late roots: the early phase's error left room for their items.
  appendGroup(drawn, kLate, uvec2(item.x, item.y | kDeferred), clusters);
  requestDetail(visible, mesh, item.y, error, false);
}

void main() {
  const uint count = queueLength(kHiddenGroupQueue);
  const float allowed_error = allowedError(kEarly);
  for (uint first = gl_WorkGroupID.y * kCullThreads; first < count; first += gl_NumWorkGroups.y * kCullThreads) {
    const uint i = first + gl_LocalInvocationIndex;
    retestGroup(i < count, enterItem(kHiddenGroupList, keptBelow(i, count)), allowed_error);
  }
}
