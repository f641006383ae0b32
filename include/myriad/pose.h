// Skinning and morphing from the host's own matrices. animation.h can compute them, and character.h does all of this
// for a skeleton with parts.
//
// A pose is a matrix for each joint and a weight for each morph target. Any number of instances may be bound to one.
// A vertex of such an instance is morphed, then taken through the weighted sum of `joint * inverse_bind` over its
// influences, and then through the instance's transform. A mesh's `dual_quaternion_joints` blend as such instead. An
// instance that is not bound shows its mesh as it is.
#ifndef MYRIAD_POSE_H
#define MYRIAD_POSE_H

#include <myriad/renderer.h>

/// Zero is none.
typedef struct MyrPoseId {
  uint64_t value;
} MyrPoseId;

typedef struct MyrPoseDesc {
  uint32_t struct_size;
  uint32_t joint_count;  ///< At most 1,048,576.
  uint32_t morph_count;  ///< At most 1,048,576.
} MyrPoseDesc;

/// Its joints start as the identity, and its weights at 0. The first pose makes the renderer compile shaders, within
/// this call. It lasts until myrDestroyPose. Any thread; queued.
MYR_API MyrResult myrCreatePose(MyrRenderer* renderer, const MyrPoseDesc* desc, MyrPoseId* id, MyrError* error);
/// Copies as many of each as the pose has; either may be NULL if that is none. Joints may scale and shear. Any thread;
/// queued.
MYR_API MyrResult myrSetPose(MyrRenderer* renderer, MyrPoseId id, const MyrAffine* joints, const float* morph_weights,
                             MyrError* error);
/// Instances that are bound to it keep it until they are bound again or removed. Any thread; queued.
MYR_API MyrResult myrDestroyPose(MyrRenderer* renderer, MyrPoseId id, MyrError* error);

/// How the joints that a mesh's vertices name, and its morph targets, find their places in a pose.
typedef struct MyrBindingDesc {
  uint32_t struct_size;
  uint32_t joint_count;  ///< Of the two arrays. It must cover every joint that the mesh uses; 0 only morphs it.
  MyrPoseId pose;
  const uint32_t* joints;  ///< Those of the pose; any that the mesh does not use is ignored. Default: 0, 1, 2...
  const MyrAffine* inverse_binds;  ///< Default: the identity.
  uint32_t first_morph;            ///< The pose's weight for the mesh's first target; MYR_NONE leaves them all at 0.
  uint32_t reserved;
} MyrBindingDesc;

/// NULL unbinds it. Its mesh must have joints or morph targets; move a rigid one instead. Any thread; queued.
MYR_API MyrResult myrBindInstance(MyrRenderer* renderer, MyrInstanceId instance, const MyrBindingDesc* desc,
                                  MyrError* error);

#endif
