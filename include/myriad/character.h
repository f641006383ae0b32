// Characters: a skeleton with one pose, a transform, a livery, and parts in named slots. A character adds, binds, moves
// and paints a renderer's instances for its parts. A whole file, as the one part of its own skeleton, is drawn as glTF
// says.
#ifndef MYRIAD_CHARACTER_H
#define MYRIAD_CHARACTER_H

#include <myriad/animation.h>
#include <myriad/paint.h>

typedef struct MyrCharacter MyrCharacter;

typedef struct MyrCharacterDesc {
  uint32_t struct_size;
  uint32_t reserved;
  const MyrSkeleton* skeleton;
  const MyrTransform* world_from_character;  ///< From the world of the skeleton's file. Default: the identity.
} MyrCharacterDesc;

/// It starts at rest, with no parts and no paint. The caller owns it, and ends it with myrDestroyCharacter before the
/// renderer; the skeleton may go first. Any thread.
MYR_API MyrResult myrCreateCharacter(MyrRenderer* renderer, const MyrCharacterDesc* desc, MyrCharacter** character,
                                     MyrError* error);
/// Removes its instances. NULL is allowed. Any thread, once no other call is using it; queued.
MYR_API void myrDestroyCharacter(MyrCharacter* character);

/// Puts a part in the slot of that name, in place of what was there; NULL empties it. `asset` is the loaded asset whose
/// contents the part names, and should be ready, or the slot looks empty until it is. The part takes the character's
/// pose, paint, options and values. If this fails, as myrFitPart may, the old part stays. The first part that is
/// skinned or morphed makes a pose: see myrCreatePose. One thread at a time for each character; queued.
MYR_API MyrResult myrSetCharacterPart(MyrCharacter* character, const char* slot, MyrAssetId asset,
                                      const MyrPartDesc* part, MyrError* error);
/// One livery across all its parts, laid on the character as it stands at rest; zero strips it. Parts cannot be set
/// while the livery that it wears is destroyed. One thread at a time for each character; queued.
MYR_API MyrResult myrPaintCharacter(MyrCharacter* character, MyrLiveryId livery, MyrError* error);
/// For all its instances, now and later. NULL is the defaults. One thread at a time for each character; queued.
MYR_API MyrResult myrSetCharacterOptions(MyrCharacter* character, const MyrInstanceOptions* options, MyrError* error);
/// For all its instances, now and later. One thread at a time for each character; queued.
MYR_API MyrResult myrSetCharacterValues(MyrCharacter* character, const MyrValues* values, MyrError* error);

/// What is NULL stays as it was.
typedef struct MyrCharacterUpdate {
  uint32_t struct_size;
  uint32_t reserved;
  MyrCharacter* character;
  const MyrTransform* world_from_character;
  const MyrAnimationDesc* animation;
  const MyrAffine* joints;  ///< The host's own in place of `animation`, like the weights: as myrAnimate writes them.
  const float* morph_weights;
} MyrCharacterUpdate;

/// Computes the poses on the workers, hands them to the renderer from there, and returns when all are done. None is
/// done if a character is named twice. With NULL for `workers`, the caller's thread does them. If some fail, the rest
/// are still done, and the error names the first. One thread at a time for each character; queued.
MYR_API MyrResult myrUpdateCharacters(MyrWorkers* workers, uint32_t count, const MyrCharacterUpdate* updates,
                                      MyrError* error);

typedef struct MyrCharacterInfo {
  uint32_t struct_size;
  uint32_t joint_count;
  uint32_t morph_count;
  uint32_t instance_count;
  const MyrAffine* joints;  ///< In the skeleton's model space.
  const float* morph_weights;
  MyrTransform world_from_model;  ///< The character's transform, with the skeleton's origin.
  /// To tell what a pick has hit. The host must not change or remove them.
  const MyrInstanceId* instances;
  const char* const* instance_slots;  ///< The slot of each, and its node in that part's contents.
  const uint32_t* instance_nodes;
} MyrCharacterInfo;

/// The arrays belong to the character, and last until it next changes. One thread at a time for each character.
MYR_API MyrResult myrGetCharacterInfo(const MyrCharacter* character, MyrCharacterInfo* info, MyrError* error);

#endif
