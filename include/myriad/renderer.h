// Drawing assets with the host's Vulkan device. The renderer records into the host's command buffers, and never
// submits or waits. A frame goes:
//
//   myrBeginFrame, myrDrawView for each view, submit; and once the GPU has finished it, myrCompleteFrame.
//
// Here and in the headers that build on this one, a call that is "queued" notes its change and returns without waiting
// for the GPU or a file. The change shows from the next myrBeginFrame. What an id names belongs to its renderer, and
// ends with it at the latest.
#ifndef MYRIAD_RENDERER_H
#define MYRIAD_RENDERER_H

#include <myriad/asset.h>
#include <myriad/device.h>
#include <myriad/view.h>

// ---- The renderer --------------------------------------------------------------------------------------------------

typedef struct MyrRenderer MyrRenderer;

typedef struct MyrRendererDesc {
  uint32_t struct_size;
  bool time_passes;  ///< Measures each pass on the GPU, for the statistics.
  uint8_t reserved[3];
  const MyrVulkan* vulkan;
  /// All the GPU memory for geometry: pages, instances and work lists. It is allocated at once. If a view needs more,
  /// it is drawn coarser. Default: 300 MB, or 64 MB on a phone; docs/mobile.md says what counts as one.
  uint64_t budget_bytes;
  /// Of pages, in one frame, and as many of tiles. Default: 8 MiB, or 1/16 of the budget if that is less.
  uint64_t upload_bytes;
  uint32_t max_meshes;     ///< Loaded at once. Default: one for each 4 KiB of the budget.
  uint32_t max_instances;  ///< They take room in the budget. Default: one for each 2 KiB of the budget.
  uint32_t read_threads;   ///< They read, decompress and check pages. Default: 2.
  /// A read that takes longer counts as failed, and gets twice as long the next time. Default: 2000.
  /// One that blocks still holds its thread until it returns, so a reader that may stall should be asynchronous.
  uint32_t read_timeout_ms;
  /// Told once of each page, tile or asset that fails to load, on a thread of the renderer's. It must not call the
  /// renderer. The coarser level stays on screen, and the page is tried again after 8 frames, then 16, and so on up to
  /// 2048.
  MyrLog errors;
  /// The longest side of a texture on the GPU; larger images lose their finest levels. Default: no limit.
  uint32_t max_texture_side;
  uint32_t max_plant_events;  ///< Of each kind, in one frame; see plants.h. Default: 4096.
  MyrTasks tasks;  ///< With these, `read_threads` is the most that read at once. Default: threads of its own.
  /// All the GPU memory for textures, from 1 MiB up. It is allocated as views need it. If they need more, they are
  /// drawn blurrier. Default: 256 MiB, or 64 MiB on a phone.
  uint64_t texture_budget_bytes;
  /// All the GPU memory for the shadows of lights, up to 4 GiB. It is allocated as they need it. A point has six maps
  /// and most spots one, and all have the largest side that fits, from 16 to 1024 texels. Default: 128 MiB, or 16 MiB
  /// on a phone.
  uint64_t light_shadow_budget_bytes;
} MyrRendererDesc;

/// Allocates the budget and compiles shaders. It keeps the Vulkan objects, the log and the tasks. The caller owns the
/// renderer, and ends it with myrDestroyRenderer. Any thread.
MYR_API MyrResult myrCreateRenderer(const MyrRendererDesc* desc, MyrRenderer** renderer, MyrError* error);
/// The GPU must have finished every frame. NULL is allowed. Any thread, once no other call is using it; it waits for
/// its own tasks.
MYR_API void myrDestroyRenderer(MyrRenderer* renderer);

// ---- The scene -----------------------------------------------------------------------------------------------------

/// Zero is never an id. Using an id after its end is MYR_ERROR_STALE_ID.
typedef struct MyrAssetId {
  uint64_t value;
} MyrAssetId;

typedef struct MyrInstanceId {
  uint64_t value;
} MyrInstanceId;

/// Zero is none. See material_shader.h.
typedef struct MyrShaderId {
  uint64_t value;
} MyrShaderId;

/// The asset's instances appear once its coarsest level has been read, a few frames later. The tiles of its textures
/// arrive as views ask for them, from coarse to fine. The first asset with maps, masks or blending makes the renderer
/// compile shaders, within this call. The asset may be closed afterwards. Any thread; queued.
MYR_API MyrResult myrLoadAsset(MyrRenderer* renderer, const MyrAsset* asset, MyrAssetId* id, MyrError* error);
/// Its instances vanish; their ids stay valid until they are removed. If it has any, this looks through all instances.
/// Any thread; queued.
MYR_API MyrResult myrUnloadAsset(MyrRenderer* renderer, MyrAssetId id, MyrError* error);

typedef enum MyrAssetState {
  MYR_ASSET_LOADING = 0,
  MYR_ASSET_READY = 1,  ///< Its instances are drawn from the next frame on.
  /// The log has been told why. If a read failed, it is tried again, and the asset may yet be ready. If other assets
  /// left no gap for it in the budget, unload it, and load it again once there is room.
  MYR_ASSET_FAILED = 2,
  MYR_ASSET_MAX_ENUM = 0x7FFFFFFF
} MyrAssetState;

/// Any thread; it does not wait.
MYR_API MyrResult myrGetAssetState(MyrRenderer* renderer, MyrAssetId id, MyrAssetState* state, MyrError* error);

typedef struct MyrInstanceOptions {
  uint32_t struct_size;
  float draw_distance;  ///< Beyond this, it is not drawn. Default: no limit.
  float min_pixels;     ///< Smaller than this on screen, it is not drawn.
  float lod_bias;       ///< Each unit doubles the error allowed, and each below zero halves it; from -12 to 12.
  uint64_t user_data;   ///< The GPU has its low 32 bits: for a G-buffer's ids, material shaders and rays.
  bool hidden;
  uint8_t reserved[3];
  /// Only the cameras and rays of this world see it; any number names one. Default: it is in every world.
  uint32_t world;
  MyrShaderId shader;  ///< Default: the built-in material.
  /// A bit for each layer that it is in. A camera, its shadows or a ray sees it if their masks share a bit. Default: 1.
  uint32_t layers;
  /// One more than the index of the asset's MyrVariant that it shows. An asset that has none takes no notice. Default:
  /// the materials that its triangles have.
  uint32_t variant;
} MyrInstanceOptions;

typedef struct MyrInstanceDesc {
  uint32_t struct_size;
  uint32_t mesh;  ///< Its index in the asset.
  MyrAssetId asset;
  const MyrTransform* world_from_mesh;  ///< Default: the identity.
  const MyrInstanceOptions* options;    ///< May be NULL.
} MyrInstanceDesc;

/// It lasts until myrRemoveInstance. `id` may be NULL. Any thread; queued.
MYR_API MyrResult myrAddInstance(MyrRenderer* renderer, const MyrInstanceDesc* desc, MyrInstanceId* id,
                                 MyrError* error);
/// Both arrays have `count` items. If one of them fails, those before it have moved, and the rest have not. Any thread;
/// queued.
MYR_API MyrResult myrMoveInstances(MyrRenderer* renderer, uint32_t count, const MyrInstanceId* ids,
                                   const MyrTransform* world_from_mesh, MyrError* error);
/// Replaces them all; NULL is the defaults. Any thread; queued.
MYR_API MyrResult myrSetInstanceOptions(MyrRenderer* renderer, MyrInstanceId id, const MyrInstanceOptions* options,
                                        MyrError* error);
/// As they were last set. Any thread.
MYR_API MyrResult myrGetInstanceOptions(MyrRenderer* renderer, MyrInstanceId id, MyrInstanceOptions* options,
                                        MyrError* error);

/// Numbers of the host's for an instance, which its material shader reads. They start at zero.
typedef struct MyrValues {
  float values[8];
} MyrValues;

/// Both arrays have `count` items. If one of them fails, those before it have changed, and the rest have not. Any
/// thread; queued.
MYR_API MyrResult myrSetInstanceValues(MyrRenderer* renderer, uint32_t count, const MyrInstanceId* ids,
                                       const MyrValues* values, MyrError* error);
/// Ends the id. Any thread; queued.
MYR_API MyrResult myrRemoveInstance(MyrRenderer* renderer, MyrInstanceId id, MyrError* error);

// ---- Views and frames ----------------------------------------------------------------------------------------------

/// It lasts until myrDestroyView. The first view of each kind makes the renderer compile shaders, within this call.
/// Any thread.
MYR_API MyrResult myrCreateView(MyrRenderer* renderer, const MyrViewDesc* desc, MyrViewId* id, MyrError* error);
/// Frames in flight may still be using it: its memory is freed once they are complete. Any thread.
MYR_API MyrResult myrDestroyView(MyrRenderer* renderer, MyrViewId id, MyrError* error);

/// Any thread.
MYR_API MyrResult myrGetDefaultLighting(MyrLighting* lighting, MyrError* error);

#define MYR_CASCADE_COUNT 4

/// Where a view's shadow maps lie, for a host that draws shadows of its own to match. See shaders/shadows.glsl.
typedef struct MyrCascades {
  uint32_t struct_size;
  /// Four columns each, from world space less the camera's position. Depth grows toward the sun.
  float clip_from_relative[MYR_CASCADE_COUNT][16];
  float far_depths[MYR_CASCADE_COUNT];   ///< The view depth at which each ends.
  float texel_sizes[MYR_CASCADE_COUNT];  ///< The side of a texel of each.
} MyrCascades;

/// Reads the view's size and shadow size, and the draw's camera, rectangle, lighting and shadow depths. Any thread.
MYR_API MyrResult myrPlaceCascades(const MyrViewDesc* view, const MyrDrawDesc* draw, MyrCascades* cascades,
                                   MyrError* error);

/// Records what has changed in the scene, and the pages that have arrived. `frame` gets a number that counts up from 1.
///
/// Here and in myrDrawView, `commands` is outside any render pass, on a queue with graphics and compute. The host must
/// submit all of them, to one queue, in the order of the calls. The bound pipelines, descriptor sets and index buffer
/// are not kept, nor are push constants, the viewport, the scissor, the cull mode and the depth comparison. Any thread
/// that may record into `commands`.
MYR_API MyrResult myrBeginFrame(MyrRenderer* renderer, VkCommandBuffer commands, uint64_t* frame, MyrError* error);
/// Records one view of the latest frame, or one batch. A batch is split into several traversals if its last draws show
/// that its work would not fit the budget's lists; until that is so, it is not settled. The first pick, debug mode,
/// clip plane or cap on triangles compiles shaders, unless myrCompileAhead has. The targets stay the host's, and must
/// last until the frame is complete. Any thread that may record into `commands`.
MYR_API MyrResult myrDrawView(MyrRenderer* renderer, VkCommandBuffer commands, const MyrDrawDesc* desc,
                              MyrError* error);
/// Says that the GPU has finished this frame and all before it. This is what drives streaming, and frees memory. At
/// most 16 frames may be in flight. Any thread.
MYR_API MyrResult myrCompleteFrame(MyrRenderer* renderer, uint64_t frame, MyrError* error);

/// Blocks until streaming can get no further without another frame. It is for offline rendering; a game never calls it.
/// Any thread.
MYR_API MyrResult myrWaitForStreaming(MyrRenderer* renderer, MyrError* error);

/// The opaque surface at a pixel. Blended ones count as opaque in the debug modes.
typedef struct MyrPick {
  uint32_t struct_size;
  uint32_t material;        ///< Its index in the asset.
  uint64_t frame;           ///< That asked; 0 if none that did is complete.
  MyrInstanceId instance;   ///< Zero if there was nothing, or it has been removed since; the rest is then zero too.
  double position[3];       ///< In the world.
  float normal[3];          ///< In the world.
  float paint_position[3];  ///< In the instance's paint space, or else its mesh's.
  float paint_normal[3];    ///< In the space of `paint_position`.
  uint32_t level;           ///< Of the cluster that was drawn; 0 at full detail.
  uint64_t user_data;       ///< Of the instance.
} MyrPick;

/// The answer to the view's latest pick in a completed frame. Any thread; it does not wait.
MYR_API MyrResult myrGetPick(MyrRenderer* renderer, MyrViewId id, MyrPick* pick, MyrError* error);

// ---- Statistics ----------------------------------------------------------------------------------------------------

typedef struct MyrRendererStats {
  uint32_t struct_size;
  MyrTier tier;
  uint64_t instances;
  uint64_t scene_triangles;  ///< Of the source meshes, as instanced.
  uint64_t geometry_bytes;   ///< Of GPU memory; at most the budget.
  uint64_t resident_bytes;   ///< The part of that which holds trees and pages now.
  uint64_t texture_bytes;    ///< Of GPU memory for textures; at most their budget.
  uint64_t pose_bytes;       ///< Of GPU memory outside both budgets: poses and bindings.
  uint64_t state_bytes;      ///< Of GPU memory outside both budgets: what all other features keep, once they are used.
  uint64_t pages_loaded;     ///< Since the renderer was made.
  uint64_t pages_evicted;    ///< Since the renderer was made.
  uint64_t load_failures;    ///< Since the renderer was made.
  uint64_t lost_touches;     ///< Of plants, since the renderer was made.
  double update_ms;          ///< What myrBeginFrame's commands took on the GPU, if passes are timed.
  double plants_ms;          ///< A part of `update_ms`.
  double rays_ms;            ///< A part of `update_ms`.
  /// Nothing has moved since a completed frame whose views had every page and tile that they wanted and the budgets
  /// allow, and whose temporal anti-aliasing had converged.
  bool settled;
  uint8_t reserved[3];
  /// The most mip levels by which a texture in view is blurrier than it should be: for lack of room, once settled.
  uint32_t texture_levels_short;
  uint64_t resident_texture_bytes;  ///< The part of `texture_bytes` that holds tiles now.
  uint64_t tiles_loaded;            ///< Since the renderer was made.
  uint64_t tiles_evicted;           ///< Since the renderer was made.
  uint64_t texture_budget_bytes;    ///< As given, or the default.
  /// Pipelines that the host's calls have had to compile, or wait for, since the renderer was made.
  uint64_t compiled_in_calls;
  uint64_t compile_jobs;  ///< What myrCompileAhead still has to do; 0 once it is done.
} MyrRendererStats;

/// Any thread; it does not wait.
MYR_API MyrResult myrGetRendererStats(MyrRenderer* renderer, MyrRendererStats* stats, MyrError* error);

#define MYR_MAX_PASSES 32

typedef struct MyrPassTime {
  const char* name;  ///< Never freed. The passes may differ from one release to the next.
  double ms;
} MyrPassTime;

/// Of a view's latest draw in a completed frame. For a batch, counts and times are sums, and the error is the worst, on
/// the scale of its first camera's.
typedef struct MyrViewStats {
  uint32_t struct_size;
  uint32_t draw_calls;  ///< Draws and dispatches that rasterise.
  uint64_t frame;       ///< 0 if there is none yet.
  uint64_t drawn_clusters;
  uint64_t drawn_triangles;
  uint64_t drawn_impostors;
  uint64_t shadow_triangles;
  uint64_t view_bytes;         ///< Its own GPU memory, outside the budget.
  float achieved_pixel_error;  ///< The error asked for, or more where pages or room were lacking.
  uint32_t pass_count;         ///< This and the times are 0 unless passes are timed.
  double visibility_ms;        ///< Clearing, culling, rasterising and asking for pages.
  double shadows_ms;           ///< Drawing the cascades, and the maps of lights.
  double shading_ms;
  MyrPassTime passes[MYR_MAX_PASSES];
  bool settled;  ///< It had all the detail that it asked for, or all that the budget and failed reads allow.
  uint8_t reserved[7];
  uint64_t spilled_triangles;  ///< Drawn in compute besides `drawn_triangles`, since they did not fit `max_triangles`.
  uint64_t traversals;         ///< More than 1 if a batch was split.
  /// Shadow maps of lights that were drawn again, since something had changed in their reach. All views share those,
  /// and a frame's first with shadows draws them.
  uint64_t drawn_light_shadow_maps;
} MyrViewStats;

/// Any thread; it does not wait.
MYR_API MyrResult myrGetViewStats(MyrRenderer* renderer, MyrViewId id, MyrViewStats* stats, MyrError* error);

#endif
