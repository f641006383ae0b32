// Light besides the sun and the sky of MyrLighting: environments, and point, spot and directional lights. The first of
// either makes the renderer compile shaders, within the call that adds it.
#ifndef MYRIAD_LIGHTS_H
#define MYRIAD_LIGHTS_H

#include <myriad/renderer.h>

/// The light from all around, as an equirectangular image: its top is +Y, its middle +X, and right of that is +Z.
typedef struct MyrEnvironmentDesc {
  uint32_t struct_size;
  uint32_t width;  ///< From 1 to 16384, like the height. The GPU keeps at most 4096 by 2048.
  uint32_t height;
  uint32_t reserved;
  /// Linear red, green and blue, in rows from the top. A white surface in even light sends back the same. A channel
  /// that is negative or not finite counts as zero.
  const float* texels;
} MyrEnvironmentDesc;

/// Copies the texels. The next frame filters them on the GPU, and its draws may name the id in their MyrLighting; an
/// earlier frame's get the sky. It lasts until myrDestroyEnvironment. Any thread; queued.
MYR_API MyrResult myrCreateEnvironment(MyrRenderer* renderer, const MyrEnvironmentDesc* desc, MyrEnvironmentId* id,
                                       MyrError* error);
/// Frames in flight may still be using it: its memory is freed once they are complete. Any thread.
MYR_API MyrResult myrDestroyEnvironment(MyrRenderer* renderer, MyrEnvironmentId id, MyrError* error);

typedef struct MyrLightId {
  uint64_t value;
} MyrLightId;

#define MYR_MAX_LIGHTS 16384

/// It stands at the origin of `world_from_light`, which may be NULL, and shines down its -Z; scale changes nothing, and
/// the light's name and node are not read. It lights every layer, and a point or a spot casts a shadow in the views
/// that have a `shadow_size`. A lux makes a white surface that faces it send back 1 / pi. One with no range costs time
/// at every pixel. It lasts until myrRemoveLight. `id` may be NULL. Any thread; queued.
MYR_API MyrResult myrAddLight(MyrRenderer* renderer, const MyrLight* light, const MyrTransform* world_from_light,
                              MyrLightId* id, MyrError* error);
/// Replaces both. Any thread; queued.
MYR_API MyrResult myrSetLight(MyrRenderer* renderer, MyrLightId id, const MyrLight* light,
                              const MyrTransform* world_from_light, MyrError* error);
/// Ends the id. Any thread; queued.
MYR_API MyrResult myrRemoveLight(MyrRenderer* renderer, MyrLightId id, MyrError* error);

#endif
