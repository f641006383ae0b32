// Compiling ahead. Shaders are specialised by what the scene and its views use, and the call that first needs one
// compiles it, which can take seconds. A game names what it will use while it loads, and then no call compiles.
#ifndef MYRIAD_COMPILE_AHEAD_H
#define MYRIAD_COMPILE_AHEAD_H

#include <myriad/renderer.h>

typedef enum MyrFeature {
  /// Whatever any asset may have: maps, masks, blending, lobes, glass, variants, impostors, close layers and dual
  /// quaternions. Naming the assets themselves gives faster shaders.
  MYR_FEATURE_ANY_ASSET = 0x1,
  MYR_FEATURE_PAGE_SOURCES = 0x2,
  MYR_FEATURE_PAINT = 0x4,
  MYR_FEATURE_POSES = 0x8,  ///< And characters.
  MYR_FEATURE_PIECES = 0x10,
  MYR_FEATURE_PLANTS = 0x20,  ///< That sway or break.
  MYR_FEATURE_RAYS = 0x40,
  MYR_FEATURE_PICKS = 0x80,
  MYR_FEATURE_TRIANGLE_CAPS = 0x100,
  MYR_FEATURE_CLIP_PLANES = 0x200,  ///< And oblique projections.
  MYR_FEATURE_PREFETCH = 0x400,
  MYR_FEATURE_PICTURE_GBUFFERS = 0x800,  ///< A G-buffer beside a picture.
  MYR_FEATURE_DEBUG_MODES = 0x1000,
  MYR_FEATURE_ENVIRONMENTS = 0x2000,
  MYR_FEATURE_LIGHTS = 0x4000,
  MYR_FEATURE_FINISHES = 0x8000,         ///< Of paint.
  MYR_FEATURE_MATERIAL_MODES = 0x10000,  ///< From MYR_MODE_BASE_COLOR on.
  MYR_FEATURE_MAX_ENUM = 0x7FFFFFFF
} MyrFeature;

typedef struct MyrCompileDesc {
  uint32_t struct_size;
  uint32_t features;  ///< MyrFeature bits.
  uint32_t view_count;
  uint32_t asset_count;
  /// Like those that will be made, of any size. Those that exist need not be named.
  const MyrViewDesc* views;
  const MyrAsset* const* assets;  ///< That will be loaded. Those that have been need not be named.
  /// The most shaders to compile at once. Only the first call's counts. Default: half the machine's threads.
  uint32_t threads;
  uint32_t reserved;
} MyrCompileDesc;

/// Compiles all that these need, together with what the renderer already has, on its tasks or threads. Create material
/// shaders first. Frames go on meanwhile, and MyrRendererStats.compile_jobs says when it is done. From then on the
/// scene is drawn with shaders that have all these features, so name only what will be used. If a shader fails to
/// compile, the call that needs it says why. Any thread; it does not wait.
MYR_API MyrResult myrCompileAhead(MyrRenderer* renderer, const MyrCompileDesc* desc, MyrError* error);

#endif
