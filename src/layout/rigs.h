// Poses, and the rigs that bind instances to them, as they lie in their buffer: an array of 48-byte slots, where slot 0
// is none. A pose is an Affine for each joint, and then its morph weights. A rig is laid out by the functions below.
#ifndef MYRIAD_LAYOUT_RIGS_H
#define MYRIAD_LAYOUT_RIGS_H

#include "layout/geometry.h"

MYR_LAYOUT_BEGIN

MYR_CONST uint kNoRig = 0U;
MYR_CONST uint kRigThreads = 32U;

struct Affine {
  vec4 row_x;
  vec4 row_y;
  vec4 row_z;
};

struct Rig {
  float step;       // of the mesh's grid
  uint bone_count;  // a mesh without a skin has one, which follows no joint
  uint target_count;
  uint first_weight;  // word, in the pose
  vec3 mesh_origin;   // on the grid
  uint first_batch;   // of the changes that made it
  uvec3 unused;
  uint dual_count;  // so many of its first bones blend as dual quaternions
};

// The GPU writes this whenever the pose changes. Lengths are in grid steps.
struct RigBounds {
  vec3 center;
  float stretch;  // the most that the pose enlarges an error
  vec3 half_size;
  float morph_reach;  // the furthest that its morphs move a vertex
  uvec2 unused;
  uint batch;     // of the changes that posed it
  uint mirrored;  // 1 if all its bones are
};

struct BoneBox {
  vec3 center;  // at rest
  uint joint;   // slot, in the pose; 0 for none
  vec4 half_size;
  uvec4 unused;
};

MYR_FUNCTION uint rigBoundsSlot(uint rig) { return rig + 1U; }
// An Affine that the GPU writes too: from the grid at rest to the posed mesh, in steps. A bound instance's
// transform leaves out the grid's origin, which means nothing once inverse binds have been applied.
MYR_FUNCTION uint boneSlot(uint rig, uint bone) { return rig + 2U + bone; }
// An Affine from the grid to the bone's joint, and then a BoneBox.
MYR_FUNCTION uint bindingSlot(uint rig, uint bone_count, uint bone) { return boneSlot(rig, bone_count) + (2U * bone); }
// A float for each morph target: the furthest that it moves a vertex.
MYR_FUNCTION uint reachesSlot(uint rig, uint bone_count) { return bindingSlot(rig, bone_count, bone_count); }
// The GPU writes two slots for each dual bone: an Affine, which is its stretch, and then its real and dual parts.
MYR_FUNCTION uint dualSlot(uint rig, uint bone_count, uint target_count, uint bone) {
  return reachesSlot(rig, bone_count) + ((target_count + kSlotWords - 1U) / kSlotWords) + (2U * bone);
}

struct RigArguments {
  Address slots;
  Address rigs;  // those to pose
  uint count;
  uint batch;
};

MYR_LAYOUT_END
#endif
