// Finds the instances in reach of each map of a light, and sums a hash of all that places them. A map whose sum is what
// it was need not be drawn again, so nothing has to remember where an instance used to be.
//
// A thread takes one instance through one slice of the lights' BVH, of which there are `pass.step`.
#version 460

#include "render/instance_tables/instance_tables.glsl"
#include "render/light/light_tree.glsl"
#include "render/shaders/bounds.glsl"
#include "render/shaders/queues.glsl"
#include "render/worlds/worlds.glsl"

layout(local_size_x = kCullThreads) in;

uint mixIn(uint hash, uvec4 words) {
  for (uint i = 0U; i < 4U; ++i) {
    hash = (hash ^ words[i]) * 0x9E3779B1U;
    hash ^= hash >> 15U;
  }
  return hash;
}

uint mixIn(uint hash, vec4 numbers) { return mixIn(hash, floatBitsToUint(numbers)); }

// `instance` is the ref's own.
uint hashOf(uint ref, Instance instance, Pose pose) {
  uint hash = mixIn(mixIn(mixIn(ref, instance.row_x), instance.row_y), instance.row_z);
  hash = mixIn(hash, vec4(instance.translation_rest, instance.draw_distance));
  hash = mixIn(hash, uvec4(instance.mesh, instance.serial, instance.detail, variantOffset(instanceOf(ref))));
  if (pose.rig != kNoRig) hash = mixIn(hash, uvec4(pose.rig, loadRigBounds(pose.rig).batch, 0U, 0U));
  if (pose.pieces != kNoRecord) hash = mixIn(hash, uvec4(pose.pieces, scene.record_batch, 0U, 0U));
  if (pose.sway.height != 0.0) {
    const Stir stir = pose.sway.stir;
    hash = mixIn(mixIn(hash, vec4(stir.lean, pose.sway.cut)), vec4(stir.phases * stir.strength, 0.0, 0.0));
  }
  // A host's shader may do something else in each frame.
  return isShaped(ref) ? mixIn(hash, uvec4(draw.light_maps.frame)) : hash;
}

void surveyMap(uint ref, Instance instance, Node root, uint hash) {
  if (!isInLayers(instanceOf(ref), view.layers) || !project(placeNode(instance, root)).in_view) return;
  MapStates states = MapStates(draw.light_maps.states);
  atomicAdd(states.at[view_index].found, hash);
  const uint place = takePlaces(1U, kHiddenInstanceQueue, kItemsPerWorkgroup, kCullWorkgroups);
  if (place < draw.capacity) storeItem(kInReachList, place, uvec2(withView(instanceOf(ref)), 0U));
}

// A toppled plant is listed once, so the box of what fell is grown to hold its stump too.
void surveyInstance(uint index, uint first_node, uint end_node) {
  const Instance own = loadInstance(index);
  if (!isShown(own)) return;
  const Instance fell = forRef(own, index);
  const Pose pose = openPose(index, kNow);
  Node root = loadNode(loadMesh(own.mesh).root, pose);
  if (kHasPlants && hasStump(index)) root.half_size = vec3(2.0 * length(loadNode(loadMesh(own.mesh).root).half_size));
  const uint hash = hashOf(index, fell, pose);

  const OrientedBox box = placeNode(fell, root);
  const vec3 center = box.center + view.eye.position;
  const vec3 extent = extentOf(box) + 1.0e-6 * (abs(center) + abs(view.eye.position));
  for (uint node = first_node; node < end_node;) {
    const uint found = visitLightNode(node, center - extent, center + extent);
    if (found == kNoLight) continue;
    const PunctualLight light = loadLight(found);
    if (!isInWorld(index, light.world)) continue;
    for (uint face = 0U; face < light.map_count; ++face) {
      const uint map = light.first_map + face - draw.light_maps.first;
      selectView(map);
      if (map < draw.view_count) surveyMap(index, fell, root, hash);
    }
  }
}

void main() {
  const uint count = scene.instance_count * pass.step;
  const uint nodes = (scene.light_node_count + pass.step - 1U) / pass.step;
  for (uint i = gl_WorkGroupID.y * kCullThreads + gl_LocalInvocationIndex; i < count;
       i += gl_NumWorkGroups.y * kCullThreads) {
    const uint first = i % pass.step * nodes;
    surveyInstance(i / pass.step, first, min(first + nodes, scene.light_node_count));
  }
}
