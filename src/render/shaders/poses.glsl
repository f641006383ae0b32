// Whatever takes a walker's vertices from where they are at rest: a rig, lost pieces, or a plant's sway.
#ifndef MYRIAD_POSES_GLSL
#define MYRIAD_POSES_GLSL

#include "render/shaders/dual_bones.glsl"
#include "render/shaders/plants.glsl"

layout(buffer_reference, std430) restrict readonly buffer Rigs { Rig at[]; };
layout(buffer_reference, std430) restrict readonly buffer RigsBounds { RigBounds at[]; };
layout(buffer_reference, std430) restrict readonly buffer Bones { Affine at[]; };

// It has at most one of the three.
struct Pose {
  uint rig;
  uint pieces;  // record
  Sway sway;
  uint when;  // of its rig
};

Address rigsOf(Pose pose) { return pose.when == kBefore ? view.past_rigs : view.rigs; }

// Without its sway, which takes some working out.
Pose openRigidPose(uint walker) {
  return Pose((kFeatures & kRigsFeature) != 0U ? loadExtras(instanceOf(walker)).rig : kNoRig,
              (kFeatures & kPiecesFeature) != 0U ? piecesOf(loadExtras(instanceOf(walker))) : kNoRecord, atRest(),
              kNow);
}

// Works its sway out afresh.
Pose openPose(uint walker, uint when) {
  Pose pose = openRigidPose(walker);
  if (kHasPlants) pose.sway = openSway(walker, speciesOf(loadExtras(instanceOf(walker))), when);
  if (when == kBefore && pose.rig != kNoRig && Rigs(view.rigs).at[pose.rig].first_batch != view.batch) pose.when = when;
  return pose;
}

// Only for a walker whose instance has been culled, or bounded for rays, since the scene last changed.
Pose openPose(uint walker) {
  Pose pose = openRigidPose(walker);
  if (kHasPlants) pose.sway = openSway(walker, speciesOf(loadExtras(instanceOf(walker))));
  return pose;
}

RigBounds loadRigBounds(uint rig) { return RigsBounds(view.rigs).at[rigBoundsSlot(rig)]; }
Affine loadBone(Pose pose, uint bone) { return Bones(rigsOf(pose)).at[boneSlot(pose.rig, bone)]; }

uint dualCount(Pose pose) {
  return (kFeatures & kDualBonesFeature) != 0U ? Rigs(view.rigs).at[pose.rig].dual_count : 0U;
}

DualBone loadDualBone(Pose pose, uint bone) {
  const Rig rig = Rigs(view.rigs).at[pose.rig];
  const uint slot = dualSlot(pose.rig, rig.bone_count, rig.target_count, keptBelow(bone, rig.dual_count));
  const Affine parts = Bones(rigsOf(pose)).at[slot + 1U];
  return DualBone(Bones(rigsOf(pose)).at[slot], parts.row_x, parts.row_y);
}

uint loadPiecesWord(uint pieces, uint word) { return Words(view.records).at[pieces * kRecordWords + word]; }

bool isHiddenPiece(uint pieces, uint bone) {
  return bitField(loadPiecesWord(pieces, kHiddenPiecesOffset + bone / 32U), bone % 32U, 1U) != 0U;
}

// Cut down to the pieces that show.
Box clipToPieces(uint pieces, vec3 center, vec3 half_size) {
  mat2x3 shown;
  for (uint i = 0U; i < 6U; ++i) shown[i / 3U][i % 3U] = uintBitsToFloat(loadPiecesWord(pieces, i));
  const Box box = Box(max(center - half_size, shown[0]), min(center + half_size, shown[1]));
  return any(greaterThan(box.least, box.most)) ? kEmptyBox : box;
}

// Whether the front of its triangles runs clockwise.
bool isMirrored(Instance instance, Pose pose) {
  return isMirrored(instance) != (pose.rig != kNoRig && loadRigBounds(pose.rig).mirrored != 0U);
}

// An error at rest, once posed.
float stretched(float error, Pose pose) {
  precise float posed = error * (pose.rig != kNoRig ? loadRigBounds(pose.rig).stretch : 1.0);
  return posed;
}

// Spheres that were posed one by one would no longer nest, and the cut would crack. So every node of a rigged instance
// takes the bounds of the whole, and only their errors tell them apart; and those of a plant all grow alike.
Node loadNode(uint slot, Pose pose) {
  Node node = loadNode(slot);
  if (pose.rig != kNoRig) {
    const RigBounds bounds = loadRigBounds(pose.rig);
    precise float radius = sqrt(preciseDot(bounds.half_size, bounds.half_size));
    precise float error = node.error * bounds.stretch;
    node = Node(bounds.center, node.error >= kInfiniteError ? node.error : error, bounds.half_size, node.link,
                vec4(bounds.center, radius));
  }
  if (pose.pieces != kNoRecord) {
    unpackBox(clipToPieces(pose.pieces, node.center, node.half_size), node.center, node.half_size);
  }
  if (pose.sway.height != 0.0) {
    unpackBox(swayBox(pose.sway, node.center, node.half_size), node.center, node.half_size);
    precise float radius = node.sphere.w + swayReach(pose.sway) * pose.sway.height;
    node.sphere.w = radius;
  }
  return node;
}

#endif
