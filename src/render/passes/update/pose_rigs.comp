// A workgroup for each rig whose pose has changed, with a thread for each bone: works out the bones on the mesh's grid,
// and a box around the posed mesh. A skinned vertex is a weighted mean of where its bones would take it alone, so it
// lies within the boxes of those bones whatever the pose.
#version 460

#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require

#include "render/shaders/affine.glsl"
#include "render/shaders/loops.glsl"

layout(local_size_x = kRigThreads) in;

layout(push_constant) uniform ArgumentBlock { RigArguments arguments; };

layout(buffer_reference, std430) readonly buffer Words { uint at[]; };
layout(buffer_reference, std430) readonly buffer Floats { float at[]; };
layout(buffer_reference, std430) readonly buffer Rigs { Rig at[]; };
layout(buffer_reference, std430) readonly buffer BoneBoxes { BoneBox at[]; };
layout(buffer_reference, std430) buffer Affines { Affine at[]; };
layout(buffer_reference, std430) writeonly buffer Bounds { RigBounds at[]; };

shared Box boxes[kRigThreads];
shared float stretches[kRigThreads];
shared bool mirrors[kRigThreads];

Affine poseBone(Affine joint, Affine joint_from_grid, float step) {
  const mat4 inner = mat4(joint_from_grid.row_x, joint_from_grid.row_y, joint_from_grid.row_z, vec4(0, 0, 0, 1)) / step;
  return Affine(inner * joint.row_x, inner * joint.row_y, inner * joint.row_z);
}

void poseRig(uint slot) {
  const Rig rig = Rigs(arguments.slots).at[slot];
  float morph_reach = 0.0;
  float heaviest = 1.0;
  for (uint target = 0U; target < rig.target_count; ++target) {
    const float weight = abs(Floats(arguments.slots).at[rig.first_weight + target]);
    morph_reach += weight * Floats(arguments.slots).at[reachesSlot(slot, rig.bone_count) * kSlotWords + target];
    heaviest = max(heaviest, weight);
  }

  Affines affines = Affines(arguments.slots);
  Box box = kEmptyBox;
  float stretch = 0.0;
  bool mirrored = true;
  for (uint i = gl_LocalInvocationIndex; i < rig.bone_count; i += kRigThreads) {
    const uint binding = bindingSlot(slot, rig.bone_count, i);
    const BoneBox rest = BoneBoxes(arguments.slots).at[binding + 1U];
    const Affine joint =
        rest.joint != 0U ? affines.at[rest.joint] : Affine(vec4(1, 0, 0, 0), vec4(0, 1, 0, 0), vec4(0, 0, 1, 0));
    const Affine bone = poseBone(joint, affines.at[binding], rig.step);
    mirrored = mirrored && determinant(rowsOf(bone)) < 0.0;
    affines.at[boneSlot(slot, i)] = bone;
    box = join(box, apply(bone, rest.center, rest.half_size.xyz + morph_reach));
    stretch = max(stretch, maxScale(transpose(rowsOf(bone))));
  }
  boxes[gl_LocalInvocationIndex] = box;
  stretches[gl_LocalInvocationIndex] = stretch;
  mirrors[gl_LocalInvocationIndex] = mirrored;
  barrier();

  if (gl_LocalInvocationIndex == 0U) {
    for (uint i = 1U; i < min(rig.bone_count, kRigThreads); ++i) {
      box = join(box, boxes[i]);
      stretch = max(stretch, stretches[i]);
      mirrored = mirrored && mirrors[i];
    }
    Bounds bounds = Bounds(arguments.slots);
    bounds.at[rigBoundsSlot(slot)] = RigBounds(0.5 * (box.least + box.most), stretch * heaviest,
                                               0.5 * (box.most - box.least), morph_reach, uvec3(0U), uint(mirrored));
  }
  barrier();
}

void main() {
  for (uint i = gl_WorkGroupID.x; i < arguments.count; i += gl_NumWorkGroups.x) {
    poseRig(Words(arguments.rigs).at[keptBelow(i, arguments.count)]);
  }
}
