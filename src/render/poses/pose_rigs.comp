// A workgroup for each rig whose pose has changed, with a thread for each bone: works out the bones on the mesh's grid,
// and a box around the posed mesh. A skinned vertex is a weighted mean of where its bones would take it alone, so it
// lies within the boxes of those bones whatever the pose. Dual quaternions add a bulge; see dual_bones.glsl.
#version 460

#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require

#include "render/poses/dual_bones.glsl"
#include "render/shaders/loops.glsl"

layout(local_size_x = kRigThreads) in;

layout(push_constant) uniform ArgumentBlock { RigArguments arguments; };

layout(buffer_reference, std430) readonly buffer Words { uint at[]; };
layout(buffer_reference, std430) readonly buffer Floats { float at[]; };
layout(buffer_reference, std430) readonly buffer Rigs { Rig at[]; };
layout(buffer_reference, std430) readonly buffer BoneBoxes { BoneBox at[]; };
layout(buffer_reference, std430) coherent buffer Affines { Affine at[]; };
layout(buffer_reference, std430) writeonly buffer Bounds { RigBounds at[]; };

shared Box boxes[kRigThreads];
shared float stretches[kRigThreads];
shared float bulges[kRigThreads];
shared bool mirrors[kRigThreads];

Affine poseBone(Affine joint, Affine joint_from_grid, float step) {
  const mat4 inner = mat4(joint_from_grid.row_x, joint_from_grid.row_y, joint_from_grid.row_z, vec4(0, 0, 0, 1)) / step;
  return Affine(inner * joint.row_x, inner * joint.row_y, inner * joint.row_z);
}

// The unit quaternion of the turn that is nearest to a matrix, as in core/dual_bone.cpp.
vec4 nearestTurn(mat3 m) {
  m /= max(maxScale(m), 1.0e-18);
  if (!(abs(determinant(m)) > 1.0e-9)) m = mat3(1.0);
  for (uint step = 0U; step < 8U; ++step) {
    const float volume = determinant(m);
    m *= sign(volume) * pow(abs(volume), -1.0 / 3.0);
    m = 0.5 * (m + mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])));
  }
  // Each column is the quaternion times one of its own components. The longest is the most exact.
  const vec3 twist = vec3(m[1][2] - m[2][1], m[2][0] - m[0][2], m[0][1] - m[1][0]);
  const float trace = m[0][0] + m[1][1] + m[2][2];
  const mat3 pairs = m + transpose(m) + mat3(1.0 - trace);
  vec4 best = vec4(twist, 1.0 + trace);
  for (uint i = 0U; i < 3U; ++i) {
    const vec4 column = vec4(pairs[i], twist[i]);
    if (dot(column, column) > dot(best, best)) best = column;
  }
  return normalize(best);
}

void storeDualBone(uint slot, Affine bone, vec3 mesh_origin) {
  const vec4 real = nearestTurn(transpose(rowsOf(bone)));
  const vec4 back = vec4(-real.xyz, real.w);
  const mat3 stretch = rowsOf(bone) * turnRows(back);
  const vec3 offset = -mesh_origin * stretch;
  const vec3 shift = 0.5 * apply(bone, mesh_origin);
  const vec4 dual = vec4(timesConjugate(vec4(shift, 0.0), back), -dot(shift, real.xyz));
  Affines affines = Affines(arguments.slots);
  affines.at[slot] = Affine(vec4(stretch[0], offset.x), vec4(stretch[1], offset.y), vec4(stretch[2], offset.z));
  affines.at[slot + 1U] = Affine(real, dual, vec4(0.0));
}

DualBone loadDualBone(uint slot, Rig rig, uint bone) {
  const uint first = dualSlot(slot, rig.bone_count, rig.target_count, bone);
  Affines affines = Affines(arguments.slots);
  return DualBone(affines.at[first], affines.at[first + 1U].row_x, affines.at[first + 1U].row_y);
}

// Of the vertices whose heaviest dual bone this is. Each lies where the boxes of all its bones overlap at rest.
float bulgeAround(uint slot, Rig rig, uint bone, float morph_reach) {
  Affines affines = Affines(arguments.slots);
  const BoneBox own = BoneBoxes(arguments.slots).at[bindingSlot(slot, rig.bone_count, bone) + 1U];
  Spread spread = kNoSpread;
  for (uint i = 0U; i < rig.dual_count; ++i) {
    const uint other = keptBelow(i, rig.dual_count);
    const BoneBox box = BoneBoxes(arguments.slots).at[bindingSlot(slot, rig.bone_count, other) + 1U];
    const vec3 least = max(own.center - own.half_size.xyz, box.center - box.half_size.xyz);
    const vec3 most = min(own.center + own.half_size.xyz, box.center + box.half_size.xyz);
    if (all(lessThanEqual(least, most))) {
      widen(spread, affines.at[boneSlot(slot, bone)], loadDualBone(slot, rig, bone), affines.at[boneSlot(slot, other)],
            loadDualBone(slot, rig, other), 0.5 * (least + most), 0.5 * (most - least) + morph_reach);
    }
  }
  return bulgeOf(spread);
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
    if (i < rig.dual_count) storeDualBone(dualSlot(slot, rig.bone_count, rig.target_count, i), bone, rig.mesh_origin);
    box = join(box, apply(bone, rest.center, rest.half_size.xyz + morph_reach));
    stretch = max(stretch, maxScale(transpose(rowsOf(bone))));
  }
  float bulge = 0.0;
  if (rig.dual_count > 0U) {
    memoryBarrierBuffer();
    barrier();
    for (uint i = gl_LocalInvocationIndex; i < rig.dual_count; i += kRigThreads) {
      bulge = max(bulge, bulgeAround(slot, rig, i, morph_reach));
    }
  }
  bulges[gl_LocalInvocationIndex] = bulge;
  boxes[gl_LocalInvocationIndex] = box;
  stretches[gl_LocalInvocationIndex] = stretch;
  mirrors[gl_LocalInvocationIndex] = mirrored;
  barrier();

  if (gl_LocalInvocationIndex == 0U) {
    for (uint i = 1U; i < min(rig.bone_count, kRigThreads); ++i) {
      box = join(box, boxes[i]);
      stretch = max(stretch, stretches[i]);
      bulge = max(bulge, bulges[i]);
      mirrored = mirrored && mirrors[i];
    }
    Bounds bounds = Bounds(arguments.slots);
    bounds.at[rigBoundsSlot(slot)] =
        RigBounds(0.5 * (box.least + box.most), stretch * heaviest, 0.5 * (box.most - box.least) + bulge, morph_reach,
                  uvec2(0U), arguments.batch, uint(mirrored));
  }
  barrier();
}

void main() {
  for (uint i = gl_WorkGroupID.x; i < arguments.count; i += gl_NumWorkGroups.x) {
    poseRig(Words(arguments.rigs).at[keptBelow(i, arguments.count)]);
  }
}
