// Computing poses: sampling and blending clips, inverse kinematics, and fitting parts to a skeleton. Nothing here
// needs a GPU. pose.h hands the results to a renderer, and character.h does both.
//
// A pose is a matrix for each joint, from the joint to model space, and a weight for each morph target.
// Quaternions have w last. Every `weight` is from 0, for no effect, to 1, and has no default.
#ifndef MYRIAD_ANIMATION_H
#define MYRIAD_ANIMATION_H

#include <myriad/contents.h>

// ---- Skeletons -----------------------------------------------------------------------------------------------------

/// Joints and clips. It never changes.
typedef struct MyrSkeleton MyrSkeleton;

typedef struct MyrSkeletonDesc {
  uint32_t struct_size;
  uint32_t clip_library_count;
  const MyrContents* contents;  ///< Its nodes are the joints, and its clips come first; both keep their indices.
  /// Their clips follow, in order. A track drives the joint that has its node's name, and is left out if none does.
  const MyrContents* const* clip_libraries;
} MyrSkeletonDesc;

/// Copies what it needs, so the sources or assets may be closed afterwards. The caller owns the skeleton, and ends it
/// with myrDestroySkeleton. Any thread.
MYR_API MyrResult myrCreateSkeleton(const MyrSkeletonDesc* desc, MyrSkeleton** skeleton, MyrError* error);
/// NULL is allowed. Characters keep what they need. Any thread, once no other call is using it.
MYR_API void myrDestroySkeleton(MyrSkeleton* skeleton);

typedef struct MyrSkeletonInfo {
  uint32_t struct_size;
  uint32_t joint_count;
  uint32_t morph_count;  ///< Of a pose's weights: those of each node in turn.
  uint32_t clip_count;
  /// Model space is the file's world less this, so that floats keep their detail. It is zero unless the model stands
  /// more than a kilometre out.
  double origin[3];
} MyrSkeletonInfo;

typedef struct MyrJointInfo {
  uint32_t struct_size;
  uint32_t parent;  ///< An earlier joint, or MYR_NONE.
  const char* name;
  uint32_t first_morph;  ///< Where its node's weights lie in a pose; MYR_NONE if it has none.
  uint32_t morph_count;
} MyrJointInfo;

typedef struct MyrClipInfo {
  uint32_t struct_size;
  float duration;  ///< Seconds.
  const char* name;
} MyrClipInfo;

/// Its counts bound the indices that follow. Any thread.
MYR_API MyrResult myrGetSkeletonInfo(const MyrSkeleton* skeleton, MyrSkeletonInfo* info, MyrError* error);
/// The name belongs to the skeleton. Any thread.
MYR_API MyrResult myrGetJointInfo(const MyrSkeleton* skeleton, uint32_t joint, MyrJointInfo* info, MyrError* error);
/// The name belongs to the skeleton. Any thread.
MYR_API MyrResult myrGetClipInfo(const MyrSkeleton* skeleton, uint32_t clip, MyrClipInfo* info, MyrError* error);
/// The first joint that has the name, or MYR_NONE. An empty name finds nothing. Any thread.
MYR_API uint32_t myrFindJoint(const MyrSkeleton* skeleton, const char* name);
/// The first clip that has the name, or MYR_NONE. An empty name finds nothing. Any thread.
MYR_API uint32_t myrFindClip(const MyrSkeleton* skeleton, const char* name);

// ---- Poses ---------------------------------------------------------------------------------------------------------

typedef enum MyrLayerMode {
  MYR_LAYER_BLEND = 0,           ///< Moves the pose toward the clip's, which is at rest wherever it has no track.
  MYR_LAYER_ADD_FROM_REST = 1,   ///< Adds how the clip differs from the rest pose.
  MYR_LAYER_ADD_FROM_START = 2,  ///< Adds how the clip differs from itself at time 0.
  MYR_LAYER_MAX_ENUM = 0x7FFFFFFF
} MyrLayerMode;

/// To cross-fade, give one clip a weight of 1, and the next a weight that rises from 0 to 1.
typedef struct MyrLayer {
  uint32_t struct_size;
  uint32_t clip;
  double time;  ///< Seconds. Outside the clip it holds the nearer end, unless it loops.
  float weight;
  MyrLayerMode mode;
  const float* mask;  ///< From 0 to 1 for each joint, and its morph weights. It scales `weight`. Default: all 1.
  bool loops;
  uint8_t reserved[7];
} MyrLayer;

/// Sets one property of one joint, relative to its parent, as a track would.
typedef struct MyrOverride {
  uint32_t struct_size;
  uint32_t joint;
  MyrProperty property;
  float weight;
  const float* value;  ///< 3 floats, or 4 of a rotation, or as many as the joint has morph weights.
  /// Changes the property instead: a translation or a morph weight adds, a scale multiplies, and a rotation turns
  /// about the joint's own axes.
  bool additive;
  uint8_t reserved[7];
} MyrOverride;

/// Turns a joint the shortest way, so that one of its axes points at a target.
typedef struct MyrLookAt {
  uint32_t struct_size;
  uint32_t joint;
  float target[3];   ///< In model space.
  float forward[3];  ///< In the joint's space; of any length. Default: +Z.
  float max_angle;   ///< Of the turn. Default: no limit.
  float weight;
} MyrLookAt;

/// Two-bone inverse kinematics: turns a limb's first two joints so that its end reaches a target, or comes as near as
/// it can. Other joints may lie between the three.
typedef struct MyrReach {
  uint32_t struct_size;
  uint32_t joints[3];  ///< Such as hip, knee and ankle. Each descends from the one before.
  float target[3];     ///< In model space.
  float pole[3];       ///< The direction in model space toward which the knee points. Default: as it is bent already.
  /// If given, the end keeps the orientation that it had, turned by this in model space: the identity keeps a foot
  /// level, and the ground's tilt lays it on a slope. Default: it turns with the lower bone.
  float end_rotation[4];
  float weight;
} MyrReach;

/// From the rest pose: each layer in order, then each override, each look-at and each reach.
typedef struct MyrAnimationDesc {
  uint32_t struct_size;
  uint32_t layer_count;
  uint32_t override_count;
  uint32_t look_at_count;
  uint32_t reach_count;
  uint32_t reserved;
  const MyrLayer* layers;
  const MyrOverride* overrides;
  const MyrLookAt* look_ats;
  const MyrReach* reaches;
} MyrAnimationDesc;

/// Writes as many joints and morph weights as the skeleton has. `animation` may be NULL for the rest pose, and
/// `morph_weights` if they are not wanted. Any thread.
MYR_API MyrResult myrAnimate(const MyrSkeleton* skeleton, const MyrAnimationDesc* animation, MyrAffine* joints,
                             float* morph_weights, MyrError* error);

// ---- Many poses at once --------------------------------------------------------------------------------------------

/// Threads for batches: the host's, or a pool. Batches take turns at a pool.
typedef struct MyrWorkers MyrWorkers;

/// Does the items from `begin` up to `end`. It needs 64 KiB of stack.
typedef void (*MyrRangeTask)(void* context, uint32_t begin, uint32_t end);

typedef struct MyrWorkersDesc {
  uint32_t struct_size;
  uint32_t threads;  ///< Of the pool, counting the caller's; at most 1,024. Default: one a core, up to 8.
  /// The host's own loop, in place of a pool. It calls `task` on any threads, with ranges that cover 0 to `count` once
  /// and are best no shorter than `min_range`, and returns when all have finished. May be NULL.
  void (*parallel_for)(void* user, MyrRangeTask task, void* context, uint32_t count, uint32_t min_range);
  void* user;
  MyrTasks tasks;  ///< That the pool runs as, with 64 KiB of stack each. Default: threads of its own.
} MyrWorkersDesc;

/// It keeps `parallel_for`, `user` and the tasks. The caller owns the workers, and ends them with myrDestroyWorkers.
/// Any thread.
MYR_API MyrResult myrCreateWorkers(const MyrWorkersDesc* desc, MyrWorkers** workers, MyrError* error);
/// NULL is allowed. Any thread, once no batch is running.
MYR_API void myrDestroyWorkers(MyrWorkers* workers);

/// The arguments of myrAnimate.
typedef struct MyrAnimationJob {
  uint32_t struct_size;
  uint32_t reserved;
  const MyrSkeleton* skeleton;
  const MyrAnimationDesc* animation;
  MyrAffine* joints;
  float* morph_weights;
} MyrAnimationJob;

/// Returns when all are done, with the same results on any number of threads. With NULL for `workers`, the caller's
/// does them. If some fail, the rest are still done, and the error names the first. Any thread.
MYR_API MyrResult myrAnimateBatch(MyrWorkers* workers, uint32_t count, const MyrAnimationJob* jobs, MyrError* error);

// ---- Parts ---------------------------------------------------------------------------------------------------------

/// Meshes for a skeleton to carry, from its own file or another. Nodes find their joints by name; or by index, if the
/// contents has just the skeleton's nodes, with the same names and parents.
///
/// A skinned mesh needs every joint of its skin. A rigid one follows the joint of its node, or of the nearest ancestor
/// that has one. Morph targets take the weights of their node's joint, or stay at 0 if it has none.
typedef struct MyrPartDesc {
  uint32_t struct_size;
  uint32_t node_count;
  const MyrContents* contents;
  const uint32_t* nodes;  ///< Only the meshes of these, without their children. Default: all.
  const char* socket;     ///< A joint that the rigid meshes follow instead, standing as in their file. May be NULL.
  const MyrTransform* socket_from_part;  ///< From that file's world. Default: the identity.
} MyrPartDesc;

/// How one mesh of a part follows a pose. If it is skinned, a vertex reaches model space through the weighted sum of
/// `pose[joints[i]] * inverse_binds[i]`; if it is rigid, through `pose[joint] * joint_from_mesh`.
typedef struct MyrAttachment {
  uint32_t struct_size;
  uint32_t node;  ///< Of the part's contents, like the mesh.
  uint32_t mesh;
  uint32_t first_morph;  ///< The pose's weight for the mesh's first target, or MYR_NONE.
  uint32_t joint;        ///< MYR_NONE if it is skinned.
  uint32_t joint_count;  ///< Of the two arrays; 0 if it is rigid.
  const uint32_t* joints;
  const MyrAffine* inverse_binds;
  MyrTransform joint_from_mesh;
  MyrTransform paint_from_mesh;  ///< To where it stands at rest, in the world of the skeleton's file.
} MyrAttachment;

/// A part, resolved against a skeleton, for hosts that pose meshes themselves. It needs neither afterwards.
typedef struct MyrFit MyrFit;

/// A part that does not fit is MYR_ERROR_INVALID_ARGUMENT, and the message names the joint. The caller owns the fit,
/// and ends it with myrDestroyFit. Any thread.
MYR_API MyrResult myrFitPart(const MyrSkeleton* skeleton, const MyrPartDesc* desc, MyrFit** fit, MyrError* error);
/// One for each of the part's nodes that shows a mesh. NULL gives 0. Any thread.
MYR_API uint32_t myrGetAttachmentCount(const MyrFit* fit);
/// The arrays belong to the fit. Any thread.
MYR_API MyrResult myrGetAttachment(const MyrFit* fit, uint32_t index, MyrAttachment* attachment, MyrError* error);
/// NULL is allowed. Any thread, once no other call is using it.
MYR_API void myrDestroyFit(MyrFit* fit);

/// A bone, `pose[joints[i]] * inverse_binds[i]`, as a mesh's `dual_quaternion_joints` blend it: a stretch, and then a
/// rigid motion. A vertex goes through the weighted mean of its stretches, and then of its dual quaternions, each on
/// the side of the heaviest. That counts by the sum of those weights, and any other joints add theirs linearly.
typedef struct MyrDualBone {
  MyrAffine stretch;  ///< About the origin of the mesh's coordinates.
  float real[4];      ///< The rotation, as a unit quaternion with w last.
  float dual[4];      ///< Half the translation times `real`, with w last.
} MyrDualBone;

/// For hosts that pose meshes themselves. Any thread.
MYR_API MyrResult myrSplitBone(const MyrAffine* bone, MyrDualBone* split, MyrError* error);

#endif
