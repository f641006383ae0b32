// A thread for each instance that each view may see: culls it by layer, distance, size, frustum and occlusion, then
// starts the traversal of its BVH. One that is so far away that a single cluster will do goes straight to a bin, or to
// be drawn as an impostor. The cascades of a view share a thread, which poses the instance once for them all.
//
// While a camera moves, instances also take turns at a prefetch traversal, whether they can be seen or not, which only
// asks for their pages. So what comes round a corner, or into the edge of the view, is resident already.
#version 460

#include "render/instance_tables/instance_tables.glsl"
#include "render/passes/cull/bins.glsl"
#include "render/passes/cull/capacity.glsl"
#include "render/plants/impostors.glsl"
#include "render/worlds/worlds.glsl"

layout(local_size_x = kCullThreads) in;

layout(buffer_reference, std430) writeonly buffer Refs { uint at[]; };

// Under a cap on triangles, this runs twice: first to survey, and then with the error that fits.
layout(constant_id = 0) const uint kRun = kDrawingRun;

const uint kViewsPerThread = kCasting && !kDrawsLightMaps ? kCascadeCount : 1U;

// What a phase's instances have room for.
struct Allowance {
  float error;
  float spilled_pixels;  // those of at most this size on screen spill; negative for none
};

// How far down the LOD tail of a mesh an instance gets: the tail is the first groups, which have one cluster each.
struct Descent {
  uint group;   // the last that is wanted and resident
  uint link;    // its cluster
  float error;  // of that group, or of the next if that is wanted too
  bool wants_next;
};

Descent descend(Instance instance, Mesh mesh, Pose pose, uint root_page, float allowed_error) {
  Descent descent = Descent(0U, root_page, 0.0, false);
  for (uint group = 1U; group <= mesh.tail_groups && group < mesh.group_count; ++group) {
    const uint leaf = groupSlot(mesh.root, group);
    const Node node = loadNode(leaf, pose);
    const float error = projectError(forNode(instance, mesh, leaf), view.lod_eye, node.sphere, node.error);
    if (error <= draw.cut.pixel_error) break;
    descent.error = error;
    descent.wants_next = error <= allowed_error || group == mesh.tail_groups || node.link == kNoLink;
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

// More than any error that is allowed.
const float kNoImpostor = 2.0 * kInfiniteError;
const uint kImpostorTriangles = 2U;

// An impostor has no paint, no variant and no shader of the host's.
float errorAsImpostor(uint ref, Instance instance) {
  const Extras extras = loadExtras(instanceOf(ref));
  if (speciesOf(extras) == kNoRecord || extras.material_override != 0U || variantOffset(instanceOf(ref)) != 0U)
    return kNoImpostor;
  const Impostor impostor = loadImpostor(speciesOf(extras));
  return impostor.views != 0U ? projectError(instance, view.lod_eye, impostor.sphere, impostor.error) : kNoImpostor;
}

bool mayBeImpostor(Footprint footprint) {
  return hasAny(kSceneFeatures, kSceneImpostors) && !footprint.crosses_near_plane &&
         !(kClipped && footprint.is_clipped);
}

// Returns true to the lanes whose refs it took. None of an impostor is blended.
bool drawImpostor(bool visible, uint ref, Instance instance, Footprint footprint, float allowed_error) {
  const bool taken = visible && mayBeImpostor(footprint) && errorAsImpostor(ref, instance) <= allowed_error;
  if (kBlendedOnly) return taken;
  const uint place = viewHas(kViewHardwareOnly)
                         ? takePlace(taken, impostorQueue(pass.phase), 1U, draw.capacity)
                         : takePlace(taken, impostorQueue(pass.phase), kImpostorsPerWorkgroup, kMaxWorkgroups);
  Refs impostors = Refs(draw.impostors);
  if (taken) impostors.at[place] = withView(ref);
  if (taken && !viewHas(kViewHardwareOnly)) limitSlices(impostorQueue(pass.phase), place, kImpostorSlices, 1U);
  return taken;
}

// Tallies what an instance costs at its coarsest, as an impostor or its root, and what each step down its tail adds at
// the error that calls for it. The last step starts its traversal, which may fall back on its tail as a full cluster.
void survey(uint ref, Instance instance, Pose pose, Mesh mesh, Footprint footprint) {
  float error = mayBeImpostor(footprint) ? errorAsImpostor(ref, instance) : kNoImpostor;
  uint counted = error == kNoImpostor ? 0U : kImpostorTriangles;
  if (counted != 0U) tally(kRootTally, counted, footprint.pixels);
  for (uint group = 0U; group <= mesh.tail_groups && group < mesh.group_count; ++group) {
    const uint leaf = groupSlot(mesh.root, group);
    const Node node = loadNode(leaf, pose);
    if (group > 0U)
      error = min(error, projectError(forNode(instance, mesh, leaf), view.lod_eye, node.sphere, node.error));
    const bool traverses = group == mesh.tail_groups;
    if (error <= draw.cut.pixel_error || (!traverses && node.link == kNoLink)) break;
    const uint cost = traverses ? kMaxClusterTriangles : costOf(ref, loadCluster(linkFirst(node.link)), footprint);
    if (cost > counted)
      tally(counted == 0U ? kRootTally : kTailTally, cost - counted, counted == 0U ? footprint.pixels : error);
    counted = max(counted, cost);
  }
}

// A distant instance wants none but its coarsest groups, so it starts a step further down.
uint firstLink(Instance instance, Pose pose, Mesh mesh, Node root) {
  const bool is_distant =
      mesh.coarse_link != kNoLink && pose.displacement.reach == 0.0 &&
      projectError(instance, view.lod_eye, root.sphere, stretched(mesh.fine_error, pose)) <= draw.cut.pixel_error;
  return is_distant ? mesh.coarse_link : root.link;
}

void drawRef(bool visible, uint ref, Instance instance, Pose pose, Mesh mesh, Node root, Footprint footprint,
             Allowance allowed) {
  const bool spills =
      kCapped && visible && min(footprint.pixels, kInfiniteError) <= allowed.spilled_pixels && !isShaped(ref);
  if (hasAny(kSceneFeatures, kSceneImpostors)) {
    const bool may_be_impostor = visible && !(spills && viewHas(kViewHardwareOnly));
    visible = !drawImpostor(may_be_impostor, ref, instance, footprint, allowed.error) && visible;
  }
  Descent descent = Descent(0U, kNoLink, 0.0, false);
  if (visible) descent = descend(instance, mesh, pose, loadNode(groupSlot(mesh.root, 0U)).link, allowed.error);
  const bool traverses =
      !spills && descent.wants_next && descent.error > allowed.error && descent.group + 1U == mesh.tail_groups;
  const bool alone = visible && !traverses;
  const uint leaf = groupSlot(mesh.root, descent.group);

  Cluster cluster;
  if (alone) cluster = loadCluster(linkFirst(descent.link));
  const uvec2 item = uvec2(ref, linkFirst(descent.link));
  appendVisible(alone && hasWantedMaterial(item), item, cluster, footprint, spills ? kSpilled : kAlone);
  requestDetail(alone && descent.error > 0.0, mesh, descent.wants_next ? leaf + 1U : leaf, descent.error, false);
  noteStandIn(alone && descent.wants_next, descent.error);

  // The tail is queued here, before any other group can fill the list, so it is always there to fall back on.
  appendGroup(traverses, pass.phase, uvec2(ref, leaf | kTail), 1U);
  const uvec2 first = uvec2(ref, traverses ? firstLink(instance, pose, mesh, root) : kNoLink);
  if (!append(traverses, nodeQueue(pass.phase, 0U), kNodeList, kParentsPerWorkgroup, first)) noteDropped(descent.error);
}

void prefetch(bool in_range, uint index, Instance instance, Mesh mesh, uint root_link) {
  bool wanted = in_range && mesh.tail_groups < mesh.group_count;
  if (hasAny(kSceneFeatures, kSceneImpostors) && wanted)
    wanted = errorAsImpostor(index, instance) > draw.cut.pixel_error;
  if (wanted) {
    const uint leaf = groupSlot(mesh.root, mesh.tail_groups);
    wanted = needsDetail(forNode(instance, mesh, leaf), view.lod_eye, loadNode(leaf, openRigidPose(index)),
                         kPrefetchError * draw.cut.pixel_error);
  }
  appendPrefetch(wanted, 0U, uvec2(index | kPrefetch, root_link));
}

// Each instance has room in the lists for one root in each view. Stumps, and casters, share a little more.
bool admit(bool wanting) { return takePlace(wanting, kAdmissionQueue, 1U, 0U) < draw.admitted && wanting; }

void cullRef(bool exists, uint ref, Instance own, Mesh mesh, Allowance allowed) {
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
      visible = footprint.in_view && (kDrawsLightMaps || footprint.pixels >= least_pixels);
      occluded = visible && isOccluded(box, footprint);
    }
    if (kRun == kSurveyRun) {
      if (visible && !occluded) survey(ref, instance, pose, mesh, footprint);
    } else if (kCasting) {
      visible = admit(visible);
    } else if (pass.phase == kEarly) {
      if (kHasPlants) visible = admit(visible && isStump(ref)) || (visible && !isStump(ref));
      append(visible && occluded, kHiddenInstanceQueue, kHiddenInstanceList, kItemsPerWorkgroup, uvec2(ref, 0U));
    }
    if (kRun != kSurveyRun && subgroupAny(visible && !occluded)) {
      drawRef(visible && !occluded, ref, instance, pose, mesh, root, footprint, allowed);
    }
  }
}

void cullInstance(bool exists, uint ref, bool prefetched, Allowance allowed) {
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

  // The late phase has a stump in its list as a ref of its own.
  const bool has_stump = kHasPlants && pass.phase == kEarly && in_range && hasStump(ref);
  const uint parts = kHasPlants && subgroupAny(has_stump) ? 2U : 1U;
  for (uint part = 0U; part < parts; ++part)
    cullRef(part == 0U ? in_range : has_stump, ref | (part * kStump), own, mesh, allowed);
  if (prefetched) prefetch(in_range, ref, own, mesh, root.link);
}

Allowance findAllowance() {
  if (!kCapped || kRun == kSurveyRun) return Allowance(draw.cut.pixel_error, -1.0);
  const float spilled_pixels = errorOfTally(tallyOf(pass.phase, kRootTally));
  return Allowance(errorOfTally(tallyOf(pass.phase, kTailTally)),
                   spilled_pixels > draw.cut.pixel_error ? spilled_pixels : -1.0);
}

// Selects the view of the `i`th thread of the phase. Returns false if that view has no instance for it to draw.
bool enterThread(uint i, out uint ref) {
  if (pass.phase == kLate) {
    ref = enterItem(kHiddenInstanceList, i).x;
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
  const Allowance allowed = findAllowance();
  noteFitted(allowed.error);
  // What becomes an impostor says nothing itself.
  if (allowed.error > draw.cut.pixel_error && gl_WorkGroupID.y == 0U && !kDrawsLightMaps)
    noteStandIn(true, allowed.error);
  for (uint kind = kRootTally; kRun == kSurveyRun && kind <= kTailTally; ++kind) beginTally(kind);
  const uint count = pass.phase == kEarly && !kDrawsLightMaps
                         ? draw.view_count / kViewsPerThread * draw.instances_per_view
                         : queueLength(kHiddenInstanceQueue);
  for (uint first = gl_WorkGroupID.y * kCullThreads; first < count; first += gl_NumWorkGroups.y * kCullThreads) {
    const uint i = first + gl_LocalInvocationIndex;
    const bool prefetched =
        pass.phase == kEarly && kRun != kSurveyRun && first / kCullThreads % kPrefetchTurns == draw.prefetch_turn;
    uint ref;
    const bool is_member = enterThread(keptBelow(i, count), ref);
    cullInstance(i < count && is_member, ref, prefetched, allowed);
  }
  for (uint kind = kRootTally; kRun == kSurveyRun && kind <= kTailTally; ++kind) endTally(kind);
}
