// Drawing with no window and no engine. This library, myriad::headless, picks and owns a device, makes targets, runs
// frames and reads them back. Unlike the renderer, it submits and waits. A program goes:
//
//   myrCreateHeadless, myrAddModel to its renderer, myrRender.
//
// It needs to call no Vulkan, and links none. The last two sections are for a host that does, on this library's device.
#ifndef MYRIAD_HEADLESS_H
#define MYRIAD_HEADLESS_H

#include <myriad/model.h>
#include <myriad/renderer.h>

// ---- Devices -------------------------------------------------------------------------------------------------------

/// A Vulkan instance and device with what Myriad needs, and one queue.
typedef struct MyrDevice MyrDevice;

typedef enum MyrMeshShaders {
  MYR_MESH_SHADERS_AUTO = 0,  ///< Where a GPU has them. Lavapipe is faster without.
  MYR_MESH_SHADERS_ON = 1,    ///< Wherever the device has them.
  MYR_MESH_SHADERS_OFF = 2,
  MYR_MESH_SHADERS_MAX_ENUM = 0x7FFFFFFF
} MyrMeshShaders;

typedef struct MyrDeviceDesc {
  uint32_t struct_size;
  MyrTier tier;  ///< The device gets only the features of this tier, and queries for pipeline statistics.
  MyrMeshShaders mesh_shaders;
  uint32_t reserved;
  /// A place in the list of myrListDevices, such as "1", or part of a name, in any case. Default: the best.
  const char* choice;
  /// Where compiled shaders are kept between runs. Processes may share it. Default: they are not kept.
  const char* cache_folder;
  /// If this can write, Vulkan's validation layers are on, synchronisation checks included, and it gets their messages.
  MyrLog validation;

  // The rest is for a host that uses Vulkan itself: for a window, say, or to export memory.
  uint32_t instance_extension_count;
  uint32_t device_extension_count;
  const char* const* instance_extensions;
  const char* const* device_extensions;  ///< A device that lacks one cannot be used.
  /// Names what else a device lacks for the host, or returns NULL. The text must last until the next call. May be NULL.
  const char* (*lacks)(void* user, VkInstance instance, VkPhysicalDevice device, uint32_t queue_family);
  void* user;
  PFN_vkGetInstanceProcAddr get_instance_proc_addr;  ///< Default: that of the system's loader, opened at run time.
} MyrDeviceDesc;

/// From the best to the worst.
typedef enum MyrDeviceKind {
  MYR_DEVICE_DISCRETE_GPU = 0,
  MYR_DEVICE_INTEGRATED_GPU = 1,
  MYR_DEVICE_VIRTUAL_GPU = 2,
  MYR_DEVICE_OTHER = 3,
  MYR_DEVICE_CPU = 4,
  MYR_DEVICE_MAX_ENUM = 0x7FFFFFFF
} MyrDeviceKind;

typedef struct MyrDeviceInfo {
  uint32_t struct_size;
  MyrDeviceKind kind;
  char name[256];         ///< The driver's.
  char lacks[512];        ///< Why it cannot be used, as a line that names it; empty if it can.
  uint8_t uuid[16];       ///< Vulkan's deviceUUID, by which CUDA knows it too.
  uint64_t memory_bytes;  ///< Of its largest heap.
  bool shares_memory;     ///< It can make a MyrBuffer.
  uint8_t reserved[7];
} MyrDeviceInfo;

/// Those that Myriad can use come first, by their kind. It writes up to `capacity` of them, and `count` gets how many
/// there are. `desc` may be NULL. Any thread.
MYR_API MyrResult myrListDevices(const MyrDeviceDesc* desc, uint32_t capacity, MyrDeviceInfo* devices, uint32_t* count,
                                 MyrError* error);
/// With none that can be used, this is MYR_ERROR_UNSUPPORTED, and the message says what each one lacks. It keeps
/// `validation`, and `desc` may be NULL. The caller owns the device, and ends it with myrDestroyDevice. Any thread.
MYR_API MyrResult myrCreateDevice(const MyrDeviceDesc* desc, MyrDevice** device, MyrError* error);
/// Also adds its shaders to the cache. NULL is allowed. Any thread, once all that was made on it is destroyed.
MYR_API void myrDestroyDevice(MyrDevice* device);
/// Any thread.
MYR_API MyrResult myrGetDeviceInfo(const MyrDevice* device, MyrDeviceInfo* info, MyrError* error);

// ---- Pictures ------------------------------------------------------------------------------------------------------

/// A renderer, with what runs its frames.
typedef struct MyrHeadless MyrHeadless;

typedef struct MyrHeadlessDesc {
  uint32_t struct_size;
  uint32_t reserved;
  MyrDevice* device;  ///< It must outlive this, and may serve others too. Default: the best, for this alone.
  /// Here `vulkan` defaults to the device's, and `read_timeout_ms` to 30,000. May be NULL.
  const MyrRendererDesc* renderer;
} MyrHeadlessDesc;

/// `desc` may be NULL. The caller owns the result, and ends it with myrDestroyHeadless. Any thread.
MYR_API MyrResult myrCreateHeadless(const MyrHeadlessDesc* desc, MyrHeadless** headless, MyrError* error);
/// Destroys its renderer too. NULL is allowed. Any thread, once no other call is using it.
MYR_API void myrDestroyHeadless(MyrHeadless* headless);
/// For the scene. The host must not begin its frames, or destroy it. NULL gives NULL. Any thread.
MYR_API MyrRenderer* myrGetHeadlessRenderer(const MyrHeadless* headless);

/// Each array holds the views in turn, each in rows from the top, with no gaps. One that is NULL is not drawn.
///
/// All but the colours are those of the nearest opaque surface at each pixel's centre, whatever the samples, and are 0
/// where there is none.
typedef struct MyrRenderDesc {
  uint32_t struct_size;
  uint32_t width;  ///< Pixels of each view, like the height.
  uint32_t height;
  uint32_t view_count;       ///< Any number: it draws as many at once as memory allows. Default: 1.
  const MyrCamera* cameras;  ///< One for each view.
  uint32_t samples;          ///< As in MyrViewDesc, for the colours.
  uint32_t shadow_size;      ///< As in MyrViewDesc.
  /// The mode, the lighting, the error and so on. Its view, cameras and images must be zero. May be NULL.
  const MyrDrawDesc* options;

  uint8_t* color;       ///< Four a pixel: tone-mapped sRGB, and alpha.
  float* linear_color;  ///< Four a pixel: linear light times the exposure, and alpha.
  float* depth;         ///< One a pixel: metres along the view's axis.
  float* normals;       ///< Three a pixel: of unit length, in the world.
  float* positions;     ///< Three a pixel: in the world.
  uint32_t* user_data;  ///< One a pixel: the low 32 bits of the instance's.
  uint32_t* materials;  ///< One a pixel: its index in the asset, and MYR_NONE where there is no surface.
  /// Two a pixel: how many pixels, right and down, the surface has moved since an earlier moment. Each batch then takes
  /// one more frame, of that moment.
  float* motion;
  const MyrCamera* earlier_cameras;  ///< For `motion`: one for each view. Default: the cameras have not moved.
  /// For `motion`: moves and poses the scene as it was at that moment, or else as it is now. Returning false ends the
  /// call with MYR_ERROR_CANCELLED. Whatever happens, its last call is for now. Default: the scene has not moved.
  bool (*rewind)(void* user, bool to_earlier);
  void* rewind_user;

  /// Called before each frame, with the share of the views that is done. Returning false ends the call with
  /// MYR_ERROR_CANCELLED. May be NULL.
  bool (*progress)(void* user, float fraction);
  void* progress_user;

  bool on_device;          ///< Each array is the `address` of a MyrBuffer, or a multiple of 4 bytes into one.
  bool no_wait;            ///< Draws each batch with whatever detail has arrived.
  bool ambient_occlusion;  ///< As in MyrViewDesc, like `soft_shadows`.
  bool soft_shadows;
  uint8_t reserved[4];
} MyrRenderDesc;

/// Of the frames that one call ran.
typedef struct MyrRunStats {
  uint32_t struct_size;
  uint32_t frames;  ///< How many it ran.
  double cpu_ms;    ///< Within the renderer's calls; not the waits for the GPU or for streaming.
  /// The worst of the finished views, as in MyrViewStats. It is above what was asked for where a cap, or the budget
  /// for even one view, did not allow that.
  float achieved_pixel_error;
  bool settled;      ///< As in MyrViewStats. False after 4,096 frames if another thread keeps changing the scene.
  bool lacks_tiles;  ///< Of myrRender: a view has MyrRendererStats.texture_levels_short, for lack of budget.
  uint8_t reserved[2];
} MyrRunStats;

/// Draws once all the detail that the views ask for has arrived, and reads them back. A page or an asset that fails to
/// load is MYR_ERROR_IO, once: later calls draw what they can without it. After an error the arrays are undefined, and
/// the call may be made again, but once the device has refused a frame, every later one fails too. `stats` may be NULL.
/// Any thread; calls take turns.
MYR_API MyrResult myrRender(MyrHeadless* headless, const MyrRenderDesc* desc, MyrRunStats* stats, MyrError* error);

// ---- Buffers, for arrays that go on to CUDA or another API ---------------------------------------------------------

/// Memory of the device's that another API can import.
typedef struct MyrBuffer MyrBuffer;

/// Needs MyrDeviceInfo.shares_memory. The caller owns the buffer, and ends it with myrDestroyBuffer before the device.
/// Any thread.
MYR_API MyrResult myrCreateBuffer(MyrDevice* device, uint64_t bytes, MyrBuffer** buffer, MyrError* error);
/// NULL is allowed. Any thread, once no other call is using it.
MYR_API void myrDestroyBuffer(MyrBuffer* buffer);

typedef struct MyrBufferInfo {
  uint32_t struct_size;
  uint32_t reserved;
  VkBuffer buffer;  ///< It can be copied from.
  VkDeviceAddress address;
  uint64_t allocation_bytes;  ///< Of its memory, which is a dedicated allocation. An import must name both facts.
} MyrBufferInfo;

/// Any thread.
MYR_API MyrResult myrGetBufferInfo(const MyrBuffer* buffer, MyrBufferInfo* info, MyrError* error);
/// Gives a new opaque file descriptor for its memory, which the caller must import or close. Any thread.
MYR_API MyrResult myrExportBuffer(const MyrBuffer* buffer, int32_t* descriptor, MyrError* error);

// ---- Targets and frames, for pictures that stay on the device ------------------------------------------------------

/// The images that a draw writes.
typedef struct MyrTarget MyrTarget;

/// An arbitrary output variable: one image of a target. It is read back as the array of that name in MyrRenderDesc, and
/// ids as MyrGBuffer has them.
typedef enum MyrAov {
  MYR_AOV_COLOR = 1,         ///< VK_FORMAT_R8G8B8A8_UNORM.
  MYR_AOV_LINEAR_COLOR = 2,  ///< VK_FORMAT_R32G32B32A32_SFLOAT.
  MYR_AOV_DEPTH = 4,         ///< VK_FORMAT_R32_SFLOAT.
  MYR_AOV_NORMALS = 8,       ///< VK_FORMAT_R32G32B32A32_SFLOAT, encoded as in MyrGBuffer.
  MYR_AOV_IDS = 16,          ///< VK_FORMAT_R32G32_UINT.
  MYR_AOV_MOTION = 32,       ///< VK_FORMAT_R32G32_SFLOAT.
  MYR_AOV_MAX_ENUM = 0x7FFFFFFF
} MyrAov;

typedef struct MyrTargetDesc {
  uint32_t struct_size;
  uint32_t aovs;   ///< The sum of the MyrAovs that it has.
  uint32_t width;  ///< Pixels of each view, like the height.
  uint32_t height;
  uint32_t count;  ///< Of views, as in MyrViewDesc. Default: 1.
  uint32_t rows;   ///< As in MyrViewDesc. Default: all of them.
} MyrTargetDesc;

/// The caller owns the target, and ends it with myrDestroyTarget before the device. Any thread.
MYR_API MyrResult myrCreateTarget(MyrDevice* device, const MyrTargetDesc* desc, MyrTarget** target, MyrError* error);
/// NULL is allowed. Any thread, once no other call or frame is using it.
MYR_API void myrDestroyTarget(MyrTarget* target);

/// It stays in VK_IMAGE_LAYOUT_GENERAL, and can be stored to, sampled, attached as colour and copied.
typedef struct MyrTargetImage {
  VkImage image;
  VkImageView view;
} MyrTargetImage;

/// It belongs to the target. Any thread.
MYR_API MyrResult myrGetTargetImage(const MyrTarget* target, MyrAov aov, MyrTargetImage* image, MyrError* error);
/// `bytes` must be the size of the whole array. One thread at a time for each target.
MYR_API MyrResult myrReadTarget(MyrTarget* target, MyrAov aov, void* pixels, size_t bytes, MyrError* error);

/// The host's own commands. Returning false drops them all, and the call ends with MYR_ERROR_CANCELLED.
typedef bool (*MyrRecord)(void* user, VkCommandBuffer commands);

typedef struct MyrFramesDesc {
  uint32_t struct_size;
  /// Runs frames until the renderer has settled, and waits for streaming around each. Default: one frame, with
  /// whatever has arrived.
  bool until_settled;
  uint8_t reserved[3];
  const MyrDrawDesc* draw;  ///< Of a view of the host's. NULL draws nothing, which still serves plants and rays.
  /// Records the host's commands in each frame, before the renderer's. May be NULL.
  void (*before)(void* user, VkCommandBuffer commands);
  /// Records the host's commands in each frame, after the renderer's, with no barrier between. May be NULL.
  void (*after)(void* user, VkCommandBuffer commands);
  void* user;
} MyrFramesDesc;

/// Begins, draws, submits, waits for and completes each frame. `stats` may be NULL. Any thread; calls take turns.
MYR_API MyrResult myrRunFrames(MyrHeadless* headless, const MyrFramesDesc* desc, MyrRunStats* stats, MyrError* error);

// ---- The host's own Vulkan -----------------------------------------------------------------------------------------

typedef struct MyrDeviceHandles {
  uint32_t struct_size;
  uint32_t queue_family;    ///< With graphics and compute.
  VkQueue queue;            ///< The host may use it while no call here is running on the device.
  const MyrVulkan* vulkan;  ///< Belongs to the device.
} MyrDeviceHandles;

/// Any thread.
MYR_API MyrResult myrGetDeviceHandles(const MyrDevice* device, MyrDeviceHandles* handles, MyrError* error);
/// Submits what `record` records, and waits for it. Like a frame, it sees all that earlier ones wrote, and the CPU sees
/// what it wrote. `record` must not call this library. Any thread; calls take turns.
MYR_API MyrResult myrRunCommands(MyrDevice* device, MyrRecord record, void* user, MyrError* error);

#endif
