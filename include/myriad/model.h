// Models: a whole asset in the scene, with an instance for each node that shows a mesh. Skinned and morphed meshes are
// posed as the file's nodes stand. To play clips or swap parts, use character.h instead.
#ifndef MYRIAD_MODEL_H
#define MYRIAD_MODEL_H

#include <myriad/renderer.h>

typedef struct MyrModel MyrModel;

typedef struct MyrModelDesc {
  uint32_t struct_size;
  uint32_t reserved;
  const MyrAsset* asset;
  /// What myrLoadAsset gave for that very MyrAsset, so that many models share its memory. Default: the model loads the
  /// asset, and unloads it when it is removed.
  MyrAssetId loaded;
  const MyrTransform* world_from_model;  ///< From the world of the asset's file. Default: the identity.
  const MyrInstanceOptions* options;     ///< For each of its instances. May be NULL.
} MyrModelDesc;

/// If this fails, the scene is as it was. The asset may be closed afterwards. The caller owns the model, and ends it
/// with myrRemoveModel before the renderer. Any thread; queued.
MYR_API MyrResult myrAddModel(MyrRenderer* renderer, const MyrModelDesc* desc, MyrModel** model, MyrError* error);
/// Removes its instances. NULL is allowed. Any thread, once no other call is using it; queued.
MYR_API void myrRemoveModel(MyrModel* model);

/// Both arrays have `count` items. If one of them fails, those before it have moved, and the later ones have not. One
/// thread at a time for each model; queued.
MYR_API MyrResult myrMoveModels(uint32_t count, MyrModel* const* models, const MyrTransform* world_from_model,
                                MyrError* error);
/// For all its instances. NULL is the defaults. One thread at a time for each model; queued.
MYR_API MyrResult myrSetModelOptions(MyrModel* model, const MyrInstanceOptions* options, MyrError* error);

typedef struct MyrModelInfo {
  uint32_t struct_size;
  uint32_t instance_count;
  MyrAssetId asset;
  /// To paint them, to give each options of its own, or to tell what a pick has hit. The host must not remove them.
  const MyrInstanceId* instances;
  const uint32_t* instance_nodes;  ///< The node of each, in the asset's contents.
} MyrModelInfo;

/// The arrays belong to the model. Any thread.
MYR_API MyrResult myrGetModelInfo(const MyrModel* model, MyrModelInfo* info, MyrError* error);

#endif
