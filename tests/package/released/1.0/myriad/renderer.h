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

// ---- The renderer --------------------------------------------------------------------------------------------------

typedef struct MyrRenderer MyrRenderer;

typedef struct MyrRendererDesc {
  uint32_t struct_size;
  bool time_passes;  ///< Measures each pass on the GPU, for the statistics.
  uint8_t reserved[3];
  const MyrVulkan* vulkan;
  /// All the GPU memory for geometry: pages, instances and work lists. It is allocated at once. If a view needs more,
  /// it is drawn coarser. Default: 300 MB, or 64 MB on the mobile tier.
  uint64_t budget_bytes;
  uint64_t upload_bytes;   ///< Of pages, in one frame. Default: 8 MiB, or 1/16 of the budget if that is less.
  uint32_t max_meshes;     ///< Loaded at once. Default: one for each 4 KiB of the budget.
  uint32_t max_instances;  ///< They take room in the budget. Default: one for each 2 KiB of the budget.
  uint32_t read_threads;   ///< They read, decompress and check pages. Default: 2.
  /// A read that takes longer counts as failed, and gets twice as long the next time. Default: 2000.
  /// One that blocks still holds its thread until it returns, so a reader that may stall should be asynchronous.
  uint32_t read_timeout_ms;
  /// Told once of each page or asset that fails to load, on a thread of the renderer's. It must not call the renderer.
  /// The coarser level stays on screen, and the page is tried again after 8 frames, then 16, and so on up to 2048.
  MyrLog errors;
  /// The longest side of a texture on the GPU; larger images lose their finest levels. Textures are outside the budget,
  /// at 5.3 bytes a texel. Default: as large as the device allows.
  uint32_t max_texture_side;
  uint32_t max_plant_events;  ///< Of each kind, in one frame; see plants.h. Default: 4096.
  MyrTasks tasks;  ///< With these, `read_threads` is the most that read at once. Default: threads of its own.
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

/// The asset's instances appear once its coarsest level has been read, a few frames later. Its textures arrive from
/// coarse to fine. The first asset with maps, masks or blending makes the renderer compile shaders, within this call.
/// The asset may be closed afterwards. Any thread; queued.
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
  uint8_t reserved[7];
  MyrShaderId shader;  ///< Default: the built-in material.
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
/// Ends the id. Any thread; queued.
MYR_API MyrResult myrRemoveInstance(MyrRenderer* renderer, MyrInstanceId id, MyrError* error);

// ---- Views and frames ----------------------------------------------------------------------------------------------

/// A view holds a visibility buffer, the depth of its last frame for occlusion culling, and its shadows. They are
/// outside the budget; docs/materials.md gives their sizes.
typedef struct MyrViewId {
  uint64_t value;
} MyrViewId;

typedef enum MyrPipeline {
  MYR_PIPELINE_DEFERRED = 0,  ///< Fills a visibility buffer, then shades its pixels in compute.
  MYR_PIPELINE_FORWARD = 1,   ///< Shades as it draws, in hardware. Debug modes still go through a visibility buffer.
  MYR_PIPELINE_MAX_ENUM = 0x7FFFFFFF
} MyrPipeline;

/// What a view draws to.
typedef enum MyrOutput {
  MYR_OUTPUT_PICTURE = 0,  ///< A finished picture: lit, tone-mapped, and with a sky.
  /// A G-buffer for the host to light and shadow. It needs the deferred pipeline and one sample, and leaves out what is
  /// blended.
  MYR_OUTPUT_GBUFFER = 1,
  /// Linear light, drawn straight into the host's attachments. It needs the forward pipeline and a `depth_format`.
  MYR_OUTPUT_ATTACHMENTS = 2,
  /// The host's depth buffer alone: for its shadows, say. It needs the deferred pipeline and a `depth_format`.
  MYR_OUTPUT_DEPTH = 3,
  MYR_OUTPUT_MAX_ENUM = 0x7FFFFFFF
} MyrOutput;

typedef struct MyrViewDesc {
  uint32_t struct_size;
  uint32_t width;  ///< From 1 to 16384 pixels, like the height; half that if it is deferred and has four samples.
  uint32_t height;
  MyrPipeline pipeline;
  /// 1 or 4 a pixel: supersampled if deferred, and MSAA if forward. The host's attachments may have 2 or 8 too.
  /// Default: 1.
  uint32_t samples;
  uint32_t shadow_size;  ///< Texels along the side of each of four cascades, from 64 to 8192. Default: no shadows.
  MyrOutput output;
  /// Of the host's depth buffer, which has the view's samples, and which each draw must then give. A picture has none.
  VkFormat depth_format;
  VkFormat color_format;  ///< Of the host's colour attachment.
} MyrViewDesc;

/// It lasts until myrDestroyView. The first view of each kind makes the renderer compile shaders, within this call.
/// Any thread.
MYR_API MyrResult myrCreateView(MyrRenderer* renderer, const MyrViewDesc* desc, MyrViewId* id, MyrError* error);
/// Frames in flight may still be using it: its memory is freed once they are complete. Any thread.
MYR_API MyrResult myrDestroyView(MyrRenderer* renderer, MyrViewId id, MyrError* error);

typedef struct MyrCamera {
  uint32_t struct_size;
  uint32_t reserved;
  double position[3];
  double forward[3];           ///< Of any length. Default: -Z.
  double up[3];                ///< Of any length, and not along `forward`. Default: +Y.
  double vertical_fov;         ///< Default: 60 degrees.
  double orthographic_height;  ///< Default: a perspective camera.
  double near_plane;           ///< Default: 0.01, or 0 if orthographic.
  double far_plane;            ///< An orthographic camera needs one; a perspective camera sees without end.
  /// The host's own projection, in place of the four above: four columns, from a view space that looks down -Z to
  /// Vulkan's clip space. It may be reversed, infinite, orthographic or off-centre, but not oblique. The picture is
  /// upright whichever way it takes Y. May be NULL.
  ///
  /// The host's depth buffer holds this projection's depth. Without one, depth is reversed, and infinite if it can be.
  const float* projection;
  /// Pixels, right and down, by which the picture is shifted for temporal anti-aliasing. Unlike a shift in
  /// `projection`, it is no motion: motion vectors leave it out, and streaming settles.
  float jitter[2];
} MyrCamera;

typedef enum MyrMode {
  MYR_MODE_SHADED = 0,
  MYR_MODE_TRIANGLE = 1,  ///< A colour for each triangle; the next two likewise.
  MYR_MODE_CLUSTER = 2,
  MYR_MODE_MATERIAL = 3,
  MYR_MODE_LOD = 4,       ///< The cluster's level: blue at full detail, red at 15.
  MYR_MODE_MAX_LOD = 5,   ///< The mesh's coarsest level, on the same scale.
  MYR_MODE_DISTANCE = 6,  ///< View depth: blue at 10 centimetres, red at a kilometre.
  MYR_MODE_OVERDRAW = 7,  ///< How often the pixel was drawn: blue once, red 8 times.
  /// Green, blue and yellow for tiny, small and large clusters in compute; red for the hardware.
  MYR_MODE_RASTERIZER = 8,
  /// Blue at full detail; else green if the next level's page is resident, grey if it is not needed, red if awaited.
  MYR_MODE_RESIDENCY = 9,
  MYR_MODE_MAX_ENUM = 0x7FFFFFFF
} MyrMode;

typedef enum MyrRaster {
  MYR_RASTER_AUTO = 0,  ///< Small clusters in compute, large ones in hardware.
  MYR_RASTER_COMPUTE = 1,
  MYR_RASTER_HARDWARE = 2,
  MYR_RASTER_MAX_ENUM = 0x7FFFFFFF
} MyrRaster;

/// A sun and a sky. Colours are linear, and are what a white surface that faces the light sends back.
/// A field at zero means zero here, so start from myrGetDefaultLighting.
typedef struct MyrLighting {
  uint32_t struct_size;
  float exposure;          ///< Each unit doubles the brightness.
  float sun_direction[3];  ///< Toward the sun; of any length.
  float sun_color[3];
  float zenith_color[3];
  float horizon_color[3];
  float ground_color[3];
} MyrLighting;

/// Any thread.
MYR_API MyrResult myrGetDefaultLighting(MyrLighting* lighting, MyrError* error);

/// Storage images, as the targets of a draw are. Any may be VK_NULL_HANDLE. Where nothing is drawn they get zero, or,
/// if the view has the host's depth buffer, they keep what they held.
typedef struct MyrGBuffer {
  uint32_t struct_size;
  uint32_t reserved;
  VkImageView albedo;    ///< Linear base colour, and 1.
  VkImageView normal;    ///< In the world, halved and plus a half, and 1.
  VkImageView material;  ///< Occlusion, roughness, metalness, and 1.
  VkImageView emissive;  ///< Linear, and 1. An unlit surface is all emission.
  VkImageView ids;       ///< VK_FORMAT_R32G32_UINT: the low 32 bits of the instance's user data, and its material.
  /// A float format: pixels, right and down, that the surface has moved since the frame before. That counts the camera
  /// of the view's last draw, moves, poses and plants.
  VkImageView motion;
} MyrGBuffer;

/// The targets are storage images of the view's size, in VK_IMAGE_LAYOUT_GENERAL. A compute shader writes them; the
/// barriers before and after are the host's. Either may be VK_NULL_HANDLE. Every pixel is written. Only a picture has
/// `color`, or debug modes.
typedef struct MyrDrawDesc {
  uint32_t struct_size;
  MyrMode mode;
  MyrViewId view;
  const MyrCamera* camera;
  /// Picks the levels of detail in place of `camera`, so that a cut can be frozen and looked at. May be NULL.
  const MyrCamera* lod_camera;
  VkImageView color;  ///< A UNORM or float format. It gets display values: tone-mapped, and encoded as sRGB.
  /// VK_FORMAT_R32_SFLOAT. It gets view depth in metres at one of each pixel's samples, and 0 where nothing opaque is
  /// drawn.
  VkImageView depth;
  const MyrGBuffer* gbuffer;  ///< For MYR_OUTPUT_GBUFFER.
  /// The host's depth buffer, with what the host has drawn: it hides and culls what is behind, and gets our depth.
  /// It is an attachment that can be sampled, in VK_IMAGE_LAYOUT_GENERAL, and this is a view of its depth alone.
  /// Compute shaders read it and depth tests write it; the barriers before and after are the host's.
  VkImageView depth_attachment;
  VkImageView color_attachment;  ///< For MYR_OUTPUT_ATTACHMENTS, in VK_IMAGE_LAYOUT_GENERAL. The host resolves it.
  const MyrLighting* lighting;   ///< Default: that of myrGetDefaultLighting.
  /// The view depths that the cascades share out, in a view with shadows. Nearer surfaces get the first cascade, and
  /// further ones no shadow. Default: from 1/256 of the far depth, to 100 metres.
  double shadow_near;
  double shadow_far;
  /// No drawn surface is further than this from the source, while memory and the mesh's grid allow. Default: 1.
  float pixel_error;
  /// The most triangles to submit, met within the frame by raising the error, which may leave out instances that are
  /// smaller than it. Shadows may submit as many again.
  /// UINT32_MAX is no limit, which is the default on the desktop tier. On the mobile tier, it is a million, or 400,000
  /// in the forward pipeline.
  uint32_t max_triangles;
  MyrRaster raster;
  /// Where MYR_RASTER_AUTO splits: the side of a cluster on screen. Default: what suits the device.
  float hardware_pixels;
  bool no_occlusion;
  /// Only gets the view's pages ready, for a camera cut to come: it is drawn but writes no target, and what
  /// other views need comes first. Draw it so in each frame until the cut, and then simply clear this.
  bool prefetch;
  bool pick;  ///< Asks what is at `pick_pixel`; see myrGetPick.
  uint8_t reserved[5];
  uint32_t pick_pixel[2];  ///< From the top left.
} MyrDrawDesc;

#define MYR_CASCADE_COUNT 4

/// Where a view's shadow maps lie, for a host that draws shadows of its own to match. See shaders/shadows.glsl.
typedef struct MyrCascades {
  uint32_t struct_size;
  /// Four columns each, from world space less the camera's position. Depth grows toward the sun.
  float clip_from_relative[MYR_CASCADE_COUNT][16];
  float far_depths[MYR_CASCADE_COUNT];   ///< The view depth at which each ends.
  float texel_sizes[MYR_CASCADE_COUNT];  ///< The side of a texel of each.
} MyrCascades;

/// Reads the view's size and shadow size, and the draw's camera, lighting and shadow depths. Any thread.
MYR_API MyrResult myrPlaceCascades(const MyrViewDesc* view, const MyrDrawDesc* draw, MyrCascades* cascades,
                                   MyrError* error);

/// Records what has changed in the scene, and the pages that have arrived. `frame` gets a number that counts up from 1.
///
/// Here and in myrDrawView, `commands` is outside any render pass, on a queue with graphics and compute. The host must
/// submit all of them, to one queue, in the order of the calls. Bound pipelines, descriptor sets, push constants,
/// viewport and scissor are not kept. Any thread that may record into `commands`.
MYR_API MyrResult myrBeginFrame(MyrRenderer* renderer, VkCommandBuffer commands, uint64_t* frame, MyrError* error);
/// Records one view of the latest frame. The first pick, debug mode or cap on triangles compiles shaders. The targets
/// stay the host's, and must last until the frame is complete. Any thread that may record into `commands`.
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
  uint32_t material;       ///< Its index in the asset.
  uint64_t frame;          ///< That asked; 0 if none that did is complete.
  MyrInstanceId instance;  ///< Zero if there was nothing, or it has been removed since; the rest is then zero too.
  double position[3];
  float normal[3];
  float paint_position[3];  ///< The same two in the instance's paint space, or else its mesh's.
  float paint_normal[3];
  uint32_t level;  ///< Of the cluster that was drawn; 0 at full detail.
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
  uint64_t texture_bytes;    ///< Of GPU memory outside the budget: textures and paint.
  uint64_t pose_bytes;       ///< The same for poses and bindings.
  uint64_t state_bytes;      ///< The same for what plants, rays and motion vectors keep of each instance, once used.
  uint64_t pages_loaded;     ///< Since the renderer was made, like the next three.
  uint64_t pages_evicted;
  uint64_t load_failures;
  uint64_t lost_touches;  ///< Of plants.
  double update_ms;       ///< What myrBeginFrame's commands took on the GPU, if passes are timed.
  double plants_ms;       ///< This and the next are parts of `update_ms`.
  double rays_ms;
  /// Nothing has moved since a completed frame whose views had every page that they wanted and the budget allows.
  bool settled;
  uint8_t reserved[7];
} MyrRendererStats;

/// Any thread; it does not wait.
MYR_API MyrResult myrGetRendererStats(MyrRenderer* renderer, MyrRendererStats* stats, MyrError* error);

#define MYR_MAX_PASSES 32

typedef struct MyrPassTime {
  const char* name;  ///< Never freed. The passes may differ from one release to the next.
  double ms;
} MyrPassTime;

/// Of a view's latest draw in a completed frame.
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
  double shadows_ms;           ///< Drawing the cascades.
  double shading_ms;
  MyrPassTime passes[MYR_MAX_PASSES];
  bool settled;  ///< It had all the detail that it asked for, or all that the budget and failed reads allow.
  uint8_t reserved[7];
} MyrViewStats;

/// Any thread; it does not wait.
MYR_API MyrResult myrGetViewStats(MyrRenderer* renderer, MyrViewId id, MyrViewStats* stats, MyrError* error);

#endif
