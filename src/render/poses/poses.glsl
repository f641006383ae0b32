// Whatever takes a ref's vertices from where they are at rest: a host's shader, and then a rig, lost pieces, or a
// plant's sway.
#ifndef MYRIAD_POSES_GLSL
#define MYRIAD_POSES_GLSL

#include "render/plants/plants.glsl"
#include "render/poses/displacement.glsl"
#include "render/poses/dual_bones.glsl"

layout(buffer_reference, std430) restrict readonly buffer Rigs { Rig at[]; };
layout(buffer_reference, std430) restrict readonly buffer RigsBounds { RigBounds at[]; };
layout(buffer_reference, std430) restrict readonly buffer Bones { Affine at[]; };

// It has at most one of the first three.
struct Pose {
  uint rig;
  uint pieces;  // record
  Sway sway;
  uint when;  // of its rig
  Displacement displacement;
};

Address rigsOf(Pose pose) { return pose.when == kBefore ? scene.past_rigs : scene.rigs; }

// Without its sway, which takes some working out.
Pose openRigidPose(uint ref) {
  return Pose(hasAny(kSceneFeatures, kSceneRigs) ? loadExtras(instanceOf(ref)).rig : kNoRig,
              hasAny(kSceneFeatures, kScenePieces) ? piecesOf(loadExtras(instanceOf(ref))) : kNoRecord, atRest(), kNow,
              openDisplacement(ref));
}

// Works its sway out afresh.
Pose openPose(uint ref, uint when) {
  Pose pose = openRigidPose(ref);
  pose.displacement.when = when;
  if (kHasPlants) pose.sway = openSway(ref, speciesOf(loadExtras(instanceOf(ref))), when);
  if (when == kBefore && pose.rig != kNoRig && Rigs(scene.rigs).at[pose.rig].first_batch != scene.change_batch)
    pose.when = when;
  return pose;
}

// Only for a ref whose instance has been culled, or bounded for rays, since the scene last changed.
Pose openPose(uint ref) {
  Pose pose = openRigidPose(ref);
  if (kHasPlants) pose.sway = openSway(ref, speciesOf(loadExtras(instanceOf(ref))));
  return pose;
}

RigBounds loadRigBounds(uint rig) { return RigsBounds(scene.rigs).at[rigBoundsSlot(rig)]; }
Affine loadBone(Pose pose, uint bone) { return Bones(rigsOf(pose)).at[boneSlot(pose.rig, bone)]; }

uint dualCount(Pose pose) {
  return hasAny(kSceneFeatures, kSceneDualBones) ? Rigs(scene.rigs).at[pose.rig].dual_count : 0U;
}

DualBone loadDualBone(Pose pose, uint bone) {
  const Rig rig = Rigs(scene.rigs).at[pose.rig];
  const uint slot = dualSlot(pose.rig, rig.bone_count, rig.target_count, keptBelow(bone, rig.dual_count));
  const Affine parts = Bones(rigsOf(pose)).at[slot + 1U];
  return DualBone(Bones(rigsOf(pose)).at[slot], parts.row_x, parts.row_y);
}

uint loadPiecesWord(uint pieces, uint word) { return Words(scene.records).at[pieces * kRecordWords + word]; }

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

// Makes room in a posed box for its displacement. An empty one stays so.
vec3 withReach(vec3 half_size, Pose pose) {
  return half_size.x < 0.0 ? half_size : half_size + stretched(pose.displacement.reach, pose);
}

// Spheres that were posed one by one would no longer nest, and the cut would crack. So every node of a rigged instance
// takes the bounds of the whole, and only their errors tell them apart; and those of a plant all grow alike.
Node loadNode(uint slot, Pose pose) {
  Node node = loadNode(slot);
  if (pose.displacement.reach > 0.0) node.error += errorOfDisplacement(pose.displacement, slot, node.sphere.w);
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
  if (pose.displacement.reach > 0.0) {
    node.half_size = withReach(node.half_size, pose);
    node.sphere.w += stretched(pose.displacement.reach, pose);
  }
  if (pose.sway.height != 0.0) {
    unpackBox(swayBox(pose.sway, node.center, node.half_size), node.center, node.half_size);
    precise float radius = node.sphere.w + swayReach(pose.sway) * pose.sway.height;
    node.sphere.w = radius;
  }
  return node;
}

#endif
