// A thread for each instance that each view may see: culls it by layer, distance, size, frustum and occlusion, then
// starts the traversal of its BVH. One that is so far away that a single cluster will do goes straight to a bin, or to
// be drawn as an impostor. The cascades of a view share a thread, which poses the instance once for them all.
//
// While a camera moves, instances also take turns at a prefetch traversal, whether they can be seen or not, which only
// asks for their pages. So what comes round a corner, or into the edge of the view, is resident already.
#version 460

#include "render/instance_tables/instance_tables.glsl"
#include "render/passes/cull/as_impostor.glsl"
#include "render/passes/cull/bins.glsl"
#include "render/passes/cull/capacity.glsl"
#include "render/passes/cull/insides.glsl"
#include "render/worlds/worlds.glsl"

layout(local_size_x = kCullThreads) in;

layout(buffer_reference, std430) writeonly buffer Refs { uint at[]; };

// Under a cap on triangles, the early phase runs it twice. The survey culls, tallies and starts the traversals. Then,
// with the error that fits, the instances that it kept are drawn if they need no traversal after all.
layout(constant_id = 0) const uint kRun = kDrawingRun;
const bool kFollowsSurvey = kCapped && kRun == kDrawingRun;

const uint kViewsPerThread = kCasting && !kDrawsLightMaps && !kFollowsSurvey ? kCascadeCount : 1U;

// Whether its instances come from the survey; whether they are all that the views may see.
bool wasSurveyed() { return kFollowsSurvey && pass.phase == kEarly; }
bool seesInstancesFirst() { return !kFollowsSurvey && pass.phase == kEarly; }

// How far down the LOD tail of a mesh an instance gets: the tail is the first groups, which have one cluster each.
struct Descent {
  uint group;   // the last that is wanted and resident
  uint link;    // its cluster
  float error;  // of that group, or of the next if that is wanted too
  bool wants_next;
  bool has_next;  // resident
};

Descent descend(Instance instance, Mesh mesh, Pose pose, uint root_page, float allowed_error) {
  Descent descent = Descent(0U, root_page, 0.0, false, false);
  for (uint group = 1U; group <= mesh.tail_groups && group < mesh.group_count; ++group) {
    const uint leaf = groupSlot(mesh.root, group);
    const Node node = loadNode(leaf, pose);
    const float error = projectError(forNode(instance, mesh, leaf), view.lod_eye, node.sphere, node.error);
    if (error <= draw.cut.pixel_error) break;
    descent.error = error;
    descent.has_next = node.link != kNoLink;
    descent.wants_next = error <= allowed_error || group == mesh.tail_groups || !descent.has_next;
    if (descent.wants_next) break;
    descent.group = group;
    descent.link = node.link;
  }
  return descent;
}

bool isWithinDrawDistance(Instance instance, Node root) {
  const vec3 reach = root.half_size * mat3(abs(instance.row_x.xyz), abs(instance.row_y.xyz), abs(instance.row_z.xyz));
  return length(max(abs(transformPoint(instance, view.eye, root.center)) - reach, 0.0)) <= instance.draw_distance;
}

// Halves the workgroups that share each impostor whenever the impostors double, so that there are about enough in all.
void limitImpostorSlices(uint place) {
  const uint kEnough = 16384U;
  if (bitCount(place) == 1 && 2U * place <= kEnough)
    atomicMin(counters.queues[impostorQueue(pass.phase)].width, kEnough / (2U * place));
}

// Returns true to the lanes whose refs it took. None of an impostor is blended.
bool drawImpostor(bool wanting, uint ref, bool may_claim) {
  if (kBlendedOnly) return wanting;
  const bool taken = kCapped && viewHas(kViewHardwareOnly) ? claim(wanting && may_claim, kImpostorTriangles) : wanting;
  const uint place = viewHas(kViewHardwareOnly)
                         ? takePlace(taken, impostorQueue(pass.phase), 1U, draw.capacity)
                         : takePlace(taken, impostorQueue(pass.phase), kImpostorsPerWorkgroup, kMaxWorkgroups);
  Refs impostors = Refs(draw.impostors);
  if (taken) impostors.at[place] = withView(ref);
  if (taken && !viewHas(kViewHardwareOnly)) limitImpostorSlices(place);
  return taken;
}

// Tallies what an instance costs at its coarsest, as an impostor or its root, and what each step down its tail adds at
// the error that calls for it. Returns the error under which it is traversed, and its clusters count instead; or 0.
float tallyTail(uint ref, Instance instance, Pose pose, Mesh mesh, Footprint footprint) {
  float error = errorAsImpostor(ref, instance, footprint);
  uint counted = error == kNoImpostor ? triangleCount(loadCluster(linkFirst(loadNode(groupSlot(mesh.root, 0U)).link)))
                                      : kImpostorTriangles;
  tally(kRootTally, counted, 0.0, footprint.pixels);
  for (uint group = 0U; group <= mesh.tail_groups && group < mesh.group_count; ++group) {
    const uint leaf = groupSlot(mesh.root, group);
    const Node node = loadNode(leaf, pose);
    if (group > 0U)
      error = min(error, projectError(forNode(instance, mesh, leaf), view.lod_eye, node.sphere, node.error));
    if (error <= draw.cut.pixel_error) break;
    const bool traverses = group == mesh.tail_groups;
    if (node.link == kNoLink) return traverses ? error : 0.0;
    const uint cost = traverses ? 0U : triangleCount(loadCluster(linkFirst(node.link)));
    if (cost != counted) tally(kDetailTally, cost - counted, 0.0, error);
    if (traverses) return error;
    counted = cost;
  }
  return 0.0;
}

// A distant instance wants none but its coarsest groups, so it starts a step further down.
uint firstLink(Instance instance, Pose pose, Mesh mesh, Node root) {
  const bool is_distant =
      mesh.coarse_link != kNoLink && pose.displacement.reach == 0.0 &&
      projectError(instance, view.lod_eye, root.sphere, stretched(mesh.fine_error, pose)) <= draw.cut.pixel_error;
  return is_distant ? mesh.coarse_link : root.link;
}

void startTraversal(bool traverses, uint ref, Instance instance, Pose pose, Mesh mesh, Node root, float error) {
  const uvec2 first = uvec2(ref, traverses ? firstLink(instance, pose, mesh, root) : kNoLink);
  if (!append(traverses, nodeQueue(pass.phase, 0U), kNodeList, kParentsPerWorkgroup, first)) noteDropped(error);
}

void surveyRef(bool visible, uint ref, Instance instance, Pose pose, Mesh mesh, Node root, Footprint footprint) {
  const uint place = takePlace(visible, kSurveyedQueue, kItemsPerWorkgroup, kCullWorkgroups);
  if (visible) storeItem(kSurveyedList, draw.capacity - 1U - place, uvec2(withView(ref), 0U));
  const float error = visible ? tallyTail(ref, instance, pose, mesh, footprint) : 0.0;
  startTraversal(error > 0.0, ref, instance, pose, mesh, root, error);
}

void drawRef(bool visible, uint ref, Instance instance, Pose pose, Mesh mesh, Node root, Footprint footprint) {
  const float allowed_error = kCapped ? counters.cap.error : draw.cut.pixel_error;
  const bool may_claim = !kCapped || min(footprint.pixels, kInfiniteError) > counters.cap.spilled_pixels;
  const bool is_far = visible && errorAsImpostor(ref, instance, footprint) <= allowed_error;
  if (hasAny(kSceneFeatures, kSceneImpostors)) visible = !drawImpostor(is_far, ref, may_claim) && visible;

  Descent descent = Descent(0U, kNoLink, 0.0, false, false);
  if (visible) descent = descend(instance, mesh, pose, loadNode(groupSlot(mesh.root, 0U)).link, allowed_error);
  const bool traverses = !is_far && descent.wants_next && descent.error > allowed_error &&
                         descent.group + 1U == mesh.tail_groups && (descent.has_next || !wasSurveyed());
  const bool alone = visible && !traverses;
  const uint leaf = groupSlot(mesh.root, descent.group);

  Cluster cluster;
  if (alone) cluster = loadCluster(linkFirst(descent.link));
  const uvec2 item = uvec2(ref, linkFirst(descent.link));
  appendVisible(alone && hasWantedMaterial(item), item, cluster, footprint, may_claim);
  requestDetail(alone && descent.error > 0.0, mesh, descent.wants_next ? leaf + 1U : leaf, descent.error, false);
  noteStandIn(alone && descent.wants_next, descent.error);
  if (wasSurveyed()) return;

  // The tail is queued here, before any other group can fill the list, so it is always there to fall back on.
  appendGroup(traverses, pass.phase, uvec2(ref, leaf | kTail), 1U);
  startTraversal(traverses, ref, instance, pose, mesh, root, descent.error);
}

void prefetch(bool in_range, uint index, Instance instance, Mesh mesh, uint root_link) {
  bool wanted =
      in_range && mesh.tail_groups < mesh.group_count && errorAsImpostor(index, instance) > draw.cut.pixel_error;
  if (wanted) {
    const uint leaf = groupSlot(mesh.root, mesh.tail_groups);
    wanted = needsDetail(forNode(instance, mesh, leaf), view.lod_eye, loadNode(leaf, openRigidPose(index)),
                         kPrefetchError * draw.cut.pixel_error);
  }
  appendPrefetch(wanted, 0U, uvec2(index | kPrefetch, root_link));
}

// Each instance has room in the lists for one root in each view. Stumps, and casters, share a little more.
bool admit(bool wanting) { return takePlace(wanting, kAdmissionQueue, 1U, 0U) < draw.admitted && wanting; }

void cullRef(bool exists, uint ref, Instance own, Mesh mesh) {
  Pose pose;
  Node root;
  Instance instance;
  if (exists) {
    instance = forRef(own, ref);
    pose = openPose(ref, kNow);
    if (kHasPlants) keepStir(ref, pose.sway);
    root = loadNode(mesh.root, pose);
  }
  const uint first_view = view_index - view_index % kViewsPerThread;
  for (uint i = 0U; i < kViewsPerThread; ++i) {
    if (kViewsPerThread > 1U) selectView(first_view + i);
    Footprint footprint;
    bool visible = false;
    bool occluded = false;
    if (exists) {
      const OrientedBox box = placeNode(instance, root);
      footprint = project(box);
      const float least_pixels = unpackHalf2x16(own.detail).x * float(draw.supersampling);
      visible = wasSurveyed() || (footprint.in_view && (kDrawsLightMaps || footprint.pixels >= least_pixels));
      occluded = visible && !wasSurveyed() && isOccluded(box, footprint);
    }
    if (kCasting && seesInstancesFirst()) {
      visible = admit(visible);
    } else if (seesInstancesFirst()) {
      if (kHasPlants) visible = admit(visible && isStump(ref)) || (visible && !isStump(ref));
      append(visible && occluded, kHiddenInstanceQueue, kHiddenInstanceList, kItemsPerWorkgroup, uvec2(ref, 0U));
    }
    if (!subgroupAny(visible && !occluded)) continue;
    const Instance opened = visible ? withInsides(instance, mesh, pose) : instance;
    if (kRun == kSurveyRun) {
      surveyRef(visible && !occluded, ref, opened, pose, mesh, root, footprint);
    } else {
      drawRef(visible && !occluded, ref, opened, pose, mesh, root, footprint);
    }
  }
}

void cullInstance(bool exists, uint ref, bool prefetched) {
  Instance own;
  Mesh mesh;
  Node root;
  bool in_range = false;
  if (exists) {
    own = loadInstance(instanceOf(ref));
    mesh = loadMesh(own.mesh);
    in_range = isShown(own) && isInLayers(instanceOf(ref), view.layers) &&
               (!kBlendedOnly || hasAny(mesh.traits, kMeshMayBlend));
  }
  if (in_range) {
    root = loadNode(mesh.root, openRigidPose(ref));
    // The maps of lights serve every camera, so what depends on one has no say in them.
    in_range = kDrawsLightMaps || isWithinDrawDistance(own, root);
  }

  // A list has a stump as a ref of its own.
  const bool has_stump = kHasPlants && seesInstancesFirst() && in_range && hasStump(ref);
  const uint parts = kHasPlants && subgroupAny(has_stump) ? 2U : 1U;
  for (uint part = 0U; part < parts; ++part)
    cullRef(part == 0U ? in_range : has_stump, ref | (part * kStump), own, mesh);
  if (prefetched) prefetch(in_range, ref, own, mesh, root.link);
}

// Selects the view of the `i`th thread of the phase. Returns false if that view has no instance for it to draw.
bool enterThread(uint i, out uint ref) {
  if (pass.phase == kLate) {
    ref = enterItem(kHiddenInstanceList, i).x;
    return true;
  }
  if (wasSurveyed()) {
    ref = enterItem(kSurveyedList, draw.capacity - 1U - i).x;
    return true;
  }
  if (kDrawsLightMaps) {
    ref = enterItem(kInReachList, i).x;
    return isMapStale(view_index);
  }
  const uint turn = kBatched ? i / draw.instances_per_view : 0U;
  selectView(turn * kViewsPerThread);
  return findMember(i - turn * draw.instances_per_view, view.first_member, view.member_count, ref);
}

void main() {
  if (kFollowsSurvey) noteFitted(counters.cap.error);
  for (uint which = kRootTally; kRun == kSurveyRun && which <= kDetailTally; ++which) beginTally(which);
  const uint count = seesInstancesFirst() && !kDrawsLightMaps
                         ? draw.view_count / kViewsPerThread * draw.instances_per_view
                         : queueLength(wasSurveyed() ? kSurveyedQueue : kHiddenInstanceQueue);
  for (uint first = gl_WorkGroupID.y * kCullThreads; first < count; first += gl_NumWorkGroups.y * kCullThreads) {
    const uint i = first + gl_LocalInvocationIndex;
    const bool prefetched = seesInstancesFirst() && first / kCullThreads % kPrefetchTurns == draw.prefetch_turn;
    uint ref;
    const bool is_member = enterThread(keptBelow(i, count), ref);
    cullInstance(i < count && is_member, ref, prefetched);
  }
  for (uint which = kRootTally; kRun == kSurveyRun && which <= kDetailTally; ++which) endTally(which);
}
