// A thread an instance: culls it by distance, size, frustum and occlusion, then starts the walk down its tree.
// One that is so far away that a single cluster will do goes straight to a bin, or to be drawn as an impostor.
//
// While the camera moves, instances also take turns to be scouted: walked whether they can be seen or not, only to ask
// for their pages. So what comes round a corner, or into the edge of the view, is resident already.
#version 460

#include "render/passes/cull/bins.glsl"
#include "render/passes/cull/capacity.glsl"
#include "render/shaders/impostors.glsl"

layout(local_size_x = kCullThreads) in;

layout(buffer_reference, std430) writeonly buffer Walkers { uint at[]; };

// Under a cap on triangles, this runs twice: first to survey, and then with the error that fits.
layout(constant_id = 0) const uint kRun = kDrawingRun;

// What a phase's instances have room for.
struct Allowance {
  float error;
  float spilled_pixels;  // those of at most this size on screen spill; negative for none
};

// How far down the tip of a mesh an instance gets: the tip is the first groups, which have one cluster each.
struct Descent {
  uint group;   // the last that is wanted and resident
  uint link;    // its cluster
  float error;  // of that group, or of the next if that is wanted too
  bool wants_next;
};

Descent descend(Instance instance, Mesh mesh, Pose pose, uint root_page, float allowed_error) {
  Descent descent = Descent(0U, root_page, 0.0, false);
  for (uint group = 1U; group <= mesh.tip_groups && group < mesh.group_count; ++group) {
    const uint leaf = groupSlot(mesh.root, group);
    const Node node = loadNode(leaf, pose);
    const float error = projectError(forNode(instance, mesh, leaf), view.lod_eye, node.sphere, node.error);
    if (error <= view.pixel_error) break;
    descent.error = error;
    descent.wants_next = error <= allowed_error || group == mesh.tip_groups || node.link == kNoLink;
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

// An impostor has no paint and no shader of the host's.
float errorAsImpostor(uint walker, Instance instance) {
  const Extras extras = loadExtras(instanceOf(walker));
  if (speciesOf(extras) == kNoRecord || extras.look != 0U) return kNoImpostor;
  const Impostor impostor = loadImpostor(speciesOf(extras));
  return impostor.views != 0U ? projectError(instance, view.lod_eye, impostor.sphere, impostor.error) : kNoImpostor;
}

// Returns true to the lanes whose walkers it took.
bool drawImpostor(bool visible, uint walker, Instance instance, Footprint footprint, float allowed_error) {
  const bool taken = visible && !footprint.crosses_near_plane && errorAsImpostor(walker, instance) <= allowed_error;
  const uint place = inUse(kHardwareFeatures)
                         ? takePlace(taken, impostorQueue(pass.phase), 1U, view.capacity)
                         : takePlace(taken, impostorQueue(pass.phase), kImpostorsPerWorkgroup, kMaxWorkgroups);
  Walkers impostors = Walkers(view.impostors);
  if (taken) impostors.at[place] = walker;
  return taken;
}

// Tallies what an instance costs at its coarsest, as an impostor or its root, and what each step down its tip adds at
// the error that calls for it. The last step starts its walk, from which it may fall back on its tip as a full cluster.
void survey(uint walker, Instance instance, Pose pose, Mesh mesh, Footprint footprint) {
  const bool may_be_impostor = (kFeatures & kImpostorsFeature) != 0U && !footprint.crosses_near_plane;
  float error = may_be_impostor ? errorAsImpostor(walker, instance) : kNoImpostor;
  uint counted = error == kNoImpostor ? 0U : kImpostorTriangles;
  if (counted != 0U) tally(kRootTally, counted, footprint.pixels);
  for (uint group = 0U; group <= mesh.tip_groups && group < mesh.group_count; ++group) {
    const uint leaf = groupSlot(mesh.root, group);
    const Node node = loadNode(leaf, pose);
    if (group > 0U)
      error = min(error, projectError(forNode(instance, mesh, leaf), view.lod_eye, node.sphere, node.error));
    const bool walks = group == mesh.tip_groups;
    if (error <= view.pixel_error || (!walks && node.link == kNoLink)) break;
    const uint cost = walks ? kMaxClusterTriangles : costOf(walker, loadCluster(linkFirst(node.link)), footprint);
    if (cost > counted)
      tally(counted == 0U ? kRootTally : kTipTally, cost - counted, counted == 0U ? footprint.pixels : error);
    counted = max(counted, cost);
  }
}

// A distant instance wants none but its coarsest groups, so it starts a step further down.
uint firstLink(Instance instance, Pose pose, Mesh mesh, Node root) {
  const bool is_distant =
      mesh.coarse_link != kNoLink &&
      projectError(instance, view.lod_eye, root.sphere, stretched(mesh.fine_error, pose)) <= view.pixel_error;
  return is_distant ? mesh.coarse_link : root.link;
}

void draw(bool visible, uint walker, Instance instance, Pose pose, Mesh mesh, Node root, Footprint footprint,
          Allowance allowed) {
  const bool spills = kCapped && visible && min(footprint.pixels, kInfiniteError) <= allowed.spilled_pixels;
  if ((kFeatures & kImpostorsFeature) != 0U) {
    const bool may_be_impostor = visible && !(spills && inUse(kHardwareFeatures));
    visible = !drawImpostor(may_be_impostor, walker, instance, footprint, allowed.error) && visible;
  }
  Descent descent = Descent(0U, kNoLink, 0.0, false);
  if (visible) descent = descend(instance, mesh, pose, loadNode(groupSlot(mesh.root, 0U)).link, allowed.error);
  const bool walk =
      !spills && descent.wants_next && descent.error > allowed.error && descent.group + 1U == mesh.tip_groups;
  const bool alone = visible && !walk;
  const uint leaf = groupSlot(mesh.root, descent.group);

  Cluster cluster;
  if (alone) cluster = loadCluster(linkFirst(descent.link));
  appendVisible(alone, uvec2(walker, linkFirst(descent.link)), cluster, footprint, spills ? kSpilled : kAlone);
  requestGroup(alone && descent.error > 0.0, mesh, descent.wants_next ? leaf + 1U : leaf, descent.error, false);
  noteStandIn(alone && descent.wants_next, descent.error);

  // The tip is queued here, before any other group can fill the list, so it is always there to fall back on.
  appendGroup(walk, pass.phase, uvec2(walker, leaf | kTip), 1U);
  const uvec2 first = uvec2(walker, walk ? firstLink(instance, pose, mesh, root) : kNoLink);
  if (!append(walk, nodeQueue(pass.phase, 0U), kNodeList, kParentsPerWorkgroup, first)) noteDropped(descent.error);
}

void scout(bool in_range, uint index, Instance instance, Mesh mesh, uint root_link) {
  bool wanted = in_range && mesh.tip_groups < mesh.group_count;
  if ((kFeatures & kImpostorsFeature) != 0U && wanted) wanted = errorAsImpostor(index, instance) > view.pixel_error;
  if (wanted) {
    const uint leaf = groupSlot(mesh.root, mesh.tip_groups);
    wanted = needsDetail(forNode(instance, mesh, leaf), view.lod_eye, loadNode(leaf, openRigidPose(index)),
                         kScoutError * view.pixel_error);
  }
  appendScout(wanted, 0U, uvec2(index | kScout, root_link));
}

// Each instance has room in the lists for one root. Stumps, and the walks of other cascades, share a little more.
bool admit(bool wanting, uint room) { return takePlace(wanting, kAdmissionQueue, 1U, 0U) < room && wanting; }

void cullWalker(bool exists, uint part, Instance own, Mesh mesh, Allowance allowed) {
  Pose pose;
  Node root;
  if (exists) {
    pose = openPose(part, kNow);
    if (kHasPlants) keepStir(part, pose.sway);
    root = loadNode(mesh.root, pose);
  }
  for (uint cascade = 0U; cascade < (kCasting ? kCascadeCount : 1U); ++cascade) {
    const uint walker = withCascade(part, cascade);
    Instance instance;
    Footprint footprint;
    bool visible = false;
    bool occluded = false;
    if (exists) {
      instance = forWalker(own, walker);
      const OrientedBox box = placeNode(instance, root);
      footprint = project(box, walker);
      const float least_pixels = unpackHalf2x16(own.detail).x * float(view.supersampling);
      visible = footprint.in_view && footprint.pixels >= least_pixels;
      occluded = visible && isOccluded(box, footprint);
    }
    if (kRun == kSurveyRun) {
      if (visible && !occluded) survey(walker, instance, pose, mesh, footprint);
    } else if (kCasting) {
      visible = admit(visible, view.capacity - view.detail_capacity);
    } else if (pass.phase == kEarly) {
      if (kHasPlants) visible = admit(visible && isStump(walker), view.stump_capacity) || (visible && !isStump(walker));
      append(visible && occluded, kHiddenInstanceQueue, kHiddenInstanceList, kItemsPerWorkgroup, uvec2(walker, 0U));
    }
    if (kRun != kSurveyRun && subgroupAny(visible && !occluded)) {
      draw(visible && !occluded, walker, instance, pose, mesh, root, footprint, allowed);
    }
  }
}

void cullInstance(bool exists, uint walker, bool scouted, Allowance allowed) {
  Instance own;
  Mesh mesh;
  Node root;
  bool in_range = false;
  if (exists) {
    own = loadInstance(instanceOf(walker));
    mesh = loadMesh(own.mesh);
    in_range = isShown(own);
  }
  if (in_range) {
    root = loadNode(mesh.root, openRigidPose(walker));
    in_range = isWithinDrawDistance(own, root);
  }

  // The late phase has a stump in its list as a walker of its own.
  const bool has_stump = kHasPlants && pass.phase == kEarly && in_range && hasStump(walker);
  const uint parts = kHasPlants && subgroupAny(has_stump) ? 2U : 1U;
  for (uint part = 0U; part < parts; ++part)
    cullWalker(part == 0U ? in_range : has_stump, walker | (part * kStump), own, mesh, allowed);
  if (scouted) scout(in_range, walker, own, mesh, root.link);
}

Allowance findAllowance() {
  if (!kCapped || kRun == kSurveyRun) return Allowance(view.pixel_error, -1.0);
  const float spilled_pixels = errorOfTally(tallyOf(pass.phase, kRootTally));
  return Allowance(errorOfTally(tallyOf(pass.phase, kTipTally)),
                   spilled_pixels > view.pixel_error ? spilled_pixels : -1.0);
}

void main() {
  const Allowance allowed = findAllowance();
  noteFitted(allowed.error);
  // What becomes an impostor says nothing itself.
  if (allowed.error > view.pixel_error && gl_WorkGroupID.y == 0U) noteStandIn(true, allowed.error);
  for (uint kind = kRootTally; kRun == kSurveyRun && kind <= kTipTally; ++kind) beginTally(kind);
  const uint count = pass.phase == kEarly ? view.instance_count : queueLength(kHiddenInstanceQueue);
  for (uint first = gl_WorkGroupID.y * kCullThreads; first < count; first += gl_NumWorkGroups.y * kCullThreads) {
    const uint i = first + gl_LocalInvocationIndex;
    const bool scouted =
        pass.phase == kEarly && kRun != kSurveyRun && first / kCullThreads % kScoutTurns == view.scout_turn;
    cullInstance(i < count, pass.phase == kEarly || i >= count ? i : loadItem(kHiddenInstanceList, i).x, scouted,
                 allowed);
  }
  for (uint kind = kRootTally; kRun == kSurveyRun && kind <= kTipTally; ++kind) endTally(kind);
}
