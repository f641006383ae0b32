// The host's Vulkan, which the library borrows.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <functional>
#include <optional>

namespace myr::gpu {

/// Fails, naming `call`, unless `result` is a success.
void check(VkResult result, const char* call);

enum class Tier : std::uint8_t { kAuto, kDesktop, kMobile };

struct Features {
  VkPhysicalDeviceFeatures core{};
  VkPhysicalDeviceVulkan12Features v12{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
  VkPhysicalDeviceVulkan13Features v13{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
  VkPhysicalDeviceMeshShaderFeaturesEXT mesh{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MESH_SHADER_FEATURES_EXT};
};

/// These three are as MyrGpuRequest, MyrGpuMemory and MyrGpuAllocator.
struct MemoryRequest {
  VkMemoryRequirements requirements{};
  std::uint32_t type = 0;
  bool is_image = false;
  bool is_mapped = false;
  const char* name = nullptr;
};

struct MemoryBlock {
  VkDeviceMemory memory = VK_NULL_HANDLE;
  VkDeviceSize offset = 0;
  void* mapped = nullptr;
  void* user = nullptr;
};

struct MemoryAllocator {
  std::function<MemoryBlock(const MemoryRequest&)> allocate;  ///< Empty if the host has none.
  std::function<void(const MemoryBlock&)> free;
};

struct Host {
  PFN_vkGetInstanceProcAddr get_instance_proc_addr = nullptr;
  VkInstance instance = VK_NULL_HANDLE;
  VkPhysicalDevice physical_device = VK_NULL_HANDLE;
  VkDevice device = VK_NULL_HANDLE;
  bool debug_utils = false;  ///< Whether the instance has VK_EXT_debug_utils.
  Tier tier = Tier::kAuto;
  std::optional<Features> enabled;
  std::optional<VkAllocationCallbacks> callbacks;
  MemoryAllocator gpu_allocator;
  VkPipelineCache pipeline_cache = VK_NULL_HANDLE;
  bool allows_mesh_shaders = false;
  bool allows_layers = false;
  bool allows_compression = false;

  template <typename Function>
  Function load(const char* name) const {
    return reinterpret_cast<Function>(loadOrFail(name));
  }

 private:
  [[nodiscard]] PFN_vkVoidFunction loadOrFail(const char* name) const;
};

}  // namespace myr::gpu
