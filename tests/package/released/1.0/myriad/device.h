// What a renderer takes from its host: a Vulkan device, and, if the host likes, its allocators and its task system.
#ifndef MYRIAD_DEVICE_H
#define MYRIAD_DEVICE_H

#include <myriad/common.h>
#include <vulkan/vulkan_core.h>

typedef enum MyrTier {
  MYR_TIER_AUTO = 0,  ///< Desktop if the device allows, and otherwise mobile.
  /// Adds the compute rasteriser, which needs 64-bit atomics.
  MYR_TIER_DESKTOP = 1,
  /// Rasterises in hardware alone, and has the defaults that suit a phone.
  MYR_TIER_MOBILE = 2,
  MYR_TIER_MAX_ENUM = 0x7FFFFFFF
} MyrTier;

/// What to enable on the device, besides what the host wants: the four structs of core features, and the extensions.
/// Each sType is set, and each pNext is NULL.
typedef struct MyrDeviceNeeds {
  uint32_t struct_size;
  uint32_t extension_count;
  const char* const* extensions;  ///< Never freed.
  VkPhysicalDeviceFeatures features;
  MyrTier tier;  ///< That the features allow. It is ignored when the struct is passed in.
  VkPhysicalDeviceVulkan11Features features11;
  VkPhysicalDeviceVulkan12Features features12;
  VkPhysicalDeviceVulkan13Features features13;
  VkPhysicalDeviceMeshShaderFeaturesEXT mesh_features;  ///< All false, and to be left out, without `mesh_shaders`.
} MyrDeviceNeeds;

/// Memory for one buffer or image.
typedef struct MyrGpuRequest {
  uint32_t struct_size;
  uint32_t memory_type;  ///< The one to use. Memory for a buffer needs VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT.
  VkDeviceSize size;     ///< In bytes, like the alignment.
  VkDeviceSize alignment;
  bool is_image;   ///< With optimal tiling.
  bool is_mapped;  ///< If so, the type is host-visible and coherent, and the mapping is aligned to 64 bytes.
  uint8_t reserved[6];
  const char* name;  ///< What it is for; never freed.
} MyrGpuRequest;

typedef struct MyrGpuMemory {
  VkDeviceMemory memory;
  VkDeviceSize offset;
  void* mapped;  ///< At that offset, if it was asked for.
  void* user;    ///< The allocator's own handle, say.
} MyrGpuMemory;

/// Any thread may call these, and several at once, until the renderer is destroyed.
typedef struct MyrGpuAllocator {
  VkResult (*allocate)(void* user, const MyrGpuRequest* request, MyrGpuMemory* memory);
  void (*deallocate)(void* user, const MyrGpuMemory* memory);
  void* user;
} MyrGpuAllocator;

/// The host's Vulkan 1.3. What it names must outlive the renderer; the structs that it points to are copied.
typedef struct MyrVulkan {
  uint32_t struct_size;
  MyrTier tier;
  bool debug_utils;  ///< If the instance has VK_EXT_debug_utils, objects and passes get names in captures.
  /// Lets the desktop tier's hardware rasteriser use VK_EXT_mesh_shader, if the device has it. A host that sets this
  /// must also enable `mesh_features`, where their `meshShader` is set.
  bool mesh_shaders;
  uint8_t reserved[6];
  PFN_vkGetInstanceProcAddr get_instance_proc_addr;
  VkInstance instance;
  VkPhysicalDevice physical_device;
  // myrGetDeviceNeeds reads none of the rest.
  VkDevice device;
  /// The features that the host enabled; the renderer uses no other. Default: those that myrGetDeviceNeeds gave.
  const MyrDeviceNeeds* enabled;
  /// For Vulkan's objects, and for the renderer's tables of instances. Default: the C++ heap, which always serves
  /// small and passing needs.
  const VkAllocationCallbacks* allocator;
  MyrGpuAllocator gpu_allocator;   ///< Both functions or neither. Default: a vkAllocateMemory for each request.
  VkPipelineCache pipeline_cache;  ///< May be VK_NULL_HANDLE. Several threads may use it at once.
} MyrVulkan;

/// Fails, naming what is missing, if the physical device cannot run the tier. Of what it asks for, a host may leave out
/// `samplerAnisotropy`; and, with MYR_TIER_AUTO, the 64-bit features, which leaves it the mobile tier. Any thread.
MYR_API MyrResult myrGetDeviceNeeds(const MyrVulkan* vulkan, MyrDeviceNeeds* needs, MyrError* error);

/// The host's task system, for streaming. A renderer that has one starts no threads.
typedef struct MyrTasks {
  /// Must call `task(argument)` once, on any thread but not within this call, and may not wait for it. Any thread may
  /// call this. Tasks never wait for each other, but one that reads a file blocks unless the asset has a MyrReader.
  /// myrDestroyRenderer waits for those that were started.
  void (*start)(void* user, void (*task)(void* argument), void* argument);
  void* user;
} MyrTasks;

#endif
