#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <utility>

// Every device function that the library calls. They come from the host's loader, and belong to one Device.
#define MYR_DEVICE_FUNCTIONS(X)    \
  X(vkAllocateDescriptorSets)      \
  X(vkAllocateMemory)              \
  X(vkBindBufferMemory)            \
  X(vkBindImageMemory)             \
  X(vkCmdBeginRendering)           \
  X(vkCmdBindDescriptorSets)       \
  X(vkCmdBindPipeline)             \
  X(vkCmdBlitImage)                \
  X(vkCmdClearColorImage)          \
  X(vkCmdCopyBuffer)               \
  X(vkCmdCopyBufferToImage)        \
  X(vkCmdCopyImage)                \
  X(vkCmdDispatch)                 \
  X(vkCmdDispatchIndirect)         \
  X(vkCmdDrawIndirect)             \
  X(vkCmdEndRendering)             \
  X(vkCmdFillBuffer)               \
  X(vkCmdPipelineBarrier2)         \
  X(vkCmdPushConstants)            \
  X(vkCmdResetQueryPool)           \
  X(vkCmdSetScissor)               \
  X(vkCmdSetViewport)              \
  X(vkCmdUpdateBuffer)             \
  X(vkCmdWriteTimestamp2)          \
  X(vkCreateBuffer)                \
  X(vkCreateComputePipelines)      \
  X(vkCreateDescriptorPool)        \
  X(vkCreateDescriptorSetLayout)   \
  X(vkCreateGraphicsPipelines)     \
  X(vkCreateImage)                 \
  X(vkCreateImageView)             \
  X(vkCreatePipelineLayout)        \
  X(vkCreateQueryPool)             \
  X(vkCreateSampler)               \
  X(vkCreateShaderModule)          \
  X(vkDestroyBuffer)               \
  X(vkDestroyDescriptorPool)       \
  X(vkDestroyDescriptorSetLayout)  \
  X(vkDestroyImage)                \
  X(vkDestroyImageView)            \
  X(vkDestroyPipeline)             \
  X(vkDestroyPipelineLayout)       \
  X(vkDestroyQueryPool)            \
  X(vkDestroySampler)              \
  X(vkDestroyShaderModule)         \
  X(vkFreeMemory)                  \
  X(vkGetBufferDeviceAddress)      \
  X(vkGetBufferMemoryRequirements) \
  X(vkGetImageMemoryRequirements)  \
  X(vkGetQueryPoolResults)         \
  X(vkMapMemory)                   \
  X(vkUpdateDescriptorSets)

namespace myr::gpu {

/// Fails, naming `call`, unless `result` is a success.
void check(VkResult result, const char* call);

/// The host's Vulkan, which the library borrows.
struct Host {
  PFN_vkGetInstanceProcAddr get_instance_proc_addr = nullptr;
  VkInstance instance = VK_NULL_HANDLE;
  VkPhysicalDevice physical_device = VK_NULL_HANDLE;
  VkDevice device = VK_NULL_HANDLE;
  bool debug_utils = false;  ///< Whether the instance has VK_EXT_debug_utils.

  template <typename Function>
  Function load(const char* name) const {
    return reinterpret_cast<Function>(loadOrFail(name));
  }

 private:
  [[nodiscard]] PFN_vkVoidFunction loadOrFail(const char* name) const;
};

/// A Vulkan object that destroys itself.
template <typename Handle>
class Owned {
 public:
  using Destroy = void(VKAPI_PTR*)(VkDevice, Handle, const VkAllocationCallbacks*);

  Owned() = default;
  Owned(VkDevice device, Handle handle, Destroy destroy) : device_(device), handle_(handle), destroy_(destroy) {}
  Owned(Owned&& other) noexcept { *this = std::move(other); }
  Owned& operator=(Owned&& other) noexcept {
    std::swap(device_, other.device_);
    std::swap(handle_, other.handle_);
    std::swap(destroy_, other.destroy_);
    return *this;
  }
  ~Owned() {
    if (handle_ != VK_NULL_HANDLE) destroy_(device_, handle_, nullptr);
  }

  [[nodiscard]] const Handle& get() const { return handle_; }

 private:
  VkDevice device_ = VK_NULL_HANDLE;
  Handle handle_ = VK_NULL_HANDLE;
  Destroy destroy_ = nullptr;
};

struct Device {
  explicit Device(const Host& host);

  /// Calls a vkCreate function, names the object for captures, and owns it.
  template <typename Handle, typename Info>
  Owned<Handle> create(VkResult(VKAPI_PTR* make)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                       Owned<Handle>::Destroy destroy, const Info& info, VkObjectType type, const char* name) const {
    Handle made = VK_NULL_HANDLE;
    check(make(handle, &info, nullptr, &made), name);
    setName(type, reinterpret_cast<std::uint64_t>(made), name);
    return {handle, made, destroy};
  }

  void setName(VkObjectType type, std::uint64_t object, const char* name) const;

  VkDevice handle;
  VkPhysicalDeviceProperties properties{};
  VkPhysicalDeviceMemoryProperties memory{};
  bool anisotropic;

#define MYR_DECLARE(name) PFN_##name name = nullptr;
  MYR_DEVICE_FUNCTIONS(MYR_DECLARE)
  // These stay null without VK_EXT_debug_utils.
  MYR_DECLARE(vkCmdBeginDebugUtilsLabelEXT)
  MYR_DECLARE(vkCmdEndDebugUtilsLabelEXT)
  MYR_DECLARE(vkSetDebugUtilsObjectNameEXT)
#undef MYR_DECLARE
};

}  // namespace myr::gpu
