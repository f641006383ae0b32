#pragma once

#include <cstdint>
#include <utility>

#include "gpu/host.h"

// Every device function that the library calls. They come from the host's loader, and belong to one Device.
#define MYR_DEVICE_FUNCTIONS(X)         \
  X(vkAllocateDescriptorSets)           \
  X(vkAllocateMemory)                   \
  X(vkBindBufferMemory)                 \
  X(vkBindImageMemory)                  \
  X(vkCmdBeginRendering)                \
  X(vkCmdBindDescriptorSets)            \
  X(vkCmdBindIndexBuffer)               \
  X(vkCmdBindPipeline)                  \
  X(vkCmdCopyBuffer)                    \
  X(vkCmdCopyBufferToImage)             \
  X(vkCmdCopyImage)                     \
  X(vkCmdDispatch)                      \
  X(vkCmdDispatchIndirect)              \
  X(vkCmdDraw)                          \
  X(vkCmdDrawIndexedIndirect)           \
  X(vkCmdDrawIndirect)                  \
  X(vkCmdEndRendering)                  \
  X(vkCmdFillBuffer)                    \
  X(vkCmdPipelineBarrier2)              \
  X(vkCmdPushConstants)                 \
  X(vkCmdResetQueryPool)                \
  X(vkCmdSetCullMode)                   \
  X(vkCmdSetDepthCompareOp)             \
  X(vkCmdSetScissor)                    \
  X(vkCmdSetViewport)                   \
  X(vkCmdUpdateBuffer)                  \
  X(vkCmdWriteTimestamp2)               \
  X(vkCreateBuffer)                     \
  X(vkCreateComputePipelines)           \
  X(vkCreateDescriptorPool)             \
  X(vkCreateDescriptorSetLayout)        \
  X(vkCreateGraphicsPipelines)          \
  X(vkCreateImage)                      \
  X(vkCreateImageView)                  \
  X(vkCreatePipelineLayout)             \
  X(vkCreateQueryPool)                  \
  X(vkCreateSampler)                    \
  X(vkCreateShaderModule)               \
  X(vkDestroyBuffer)                    \
  X(vkDestroyDescriptorPool)            \
  X(vkDestroyDescriptorSetLayout)       \
  X(vkDestroyImage)                     \
  X(vkDestroyImageView)                 \
  X(vkDestroyPipeline)                  \
  X(vkDestroyPipelineLayout)            \
  X(vkDestroyQueryPool)                 \
  X(vkDestroySampler)                   \
  X(vkDestroyShaderModule)              \
  X(vkFreeMemory)                       \
  X(vkGetBufferDeviceAddress)           \
  X(vkGetBufferMemoryRequirements)      \
  X(vkGetDeviceImageMemoryRequirements) \
  X(vkGetImageMemoryRequirements)       \
  X(vkGetQueryPoolResults)              \
  X(vkMapMemory)                        \
  X(vkUpdateDescriptorSets)

namespace myr::gpu {

/// A Vulkan object that destroys itself.
template <typename Handle>
class Owned {
 public:
  using Destroy = void(VKAPI_PTR*)(VkDevice, Handle, const VkAllocationCallbacks*);

  Owned() = default;
  Owned(VkDevice device, const VkAllocationCallbacks* callbacks, Handle handle, Destroy destroy)
      : device_(device), callbacks_(callbacks), handle_(handle), destroy_(destroy) {}
  Owned(Owned&& other) noexcept { *this = std::move(other); }
  Owned& operator=(Owned&& other) noexcept {
    std::swap(device_, other.device_);
    std::swap(callbacks_, other.callbacks_);
    std::swap(handle_, other.handle_);
    std::swap(destroy_, other.destroy_);
    return *this;
  }
  ~Owned() {
    if (handle_ != VK_NULL_HANDLE) destroy_(device_, handle_, callbacks_);
  }

  [[nodiscard]] const Handle& get() const { return handle_; }

 private:
  VkDevice device_ = VK_NULL_HANDLE;
  const VkAllocationCallbacks* callbacks_ = nullptr;
  Handle handle_ = VK_NULL_HANDLE;
  Destroy destroy_ = nullptr;
};

struct Device {
  /// Fails, naming what is missing, unless it can run the renderer.
  explicit Device(Host borrowed);
  Device(Device&&) = delete;

  /// Calls a vkCreate function, names the object for captures, and owns it.
  template <typename Handle, typename Info>
  Owned<Handle> create(VkResult(VKAPI_PTR* make)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                       Owned<Handle>::Destroy destroy, const Info& info, VkObjectType type, const char* name) const {
    Handle made = VK_NULL_HANDLE;
    check(make(handle, &info, callbacks, &made), name);
    return own(made, destroy, type, name);
  }

  template <typename Handle>
  Owned<Handle> own(Handle made, Owned<Handle>::Destroy destroy, VkObjectType type, const char* name) const {
    Owned<Handle> owned(handle, callbacks, made, destroy);
    setName(type, reinterpret_cast<std::uint64_t>(made), name);
    return owned;
  }

  /// Fails, with the name of the limit, if something is past it.
  static void checkLimit(const char* what, std::uint64_t wanted, const char* unit, std::uint64_t most,
                         const char* limit);

  void setName(VkObjectType type, std::uint64_t object, const char* name) const;

  Host host;
  VkDevice handle;
  const VkAllocationCallbacks* callbacks;
  VkPhysicalDeviceProperties properties{};
  VkPhysicalDeviceMemoryProperties memory{};
  Tier tier = Tier::kAuto;
  bool has_phone_limits = false;        ///< As in Needs.
  VkPhysicalDeviceFeatures features{};  ///< Those that are in use.
  VkDeviceSize max_allocation = 0;
  VkDeviceSize max_buffer = 0;
  bool anisotropic = false;
  bool has_mesh_shaders = false;
  bool has_output_layer = false;
  bool adapts_to_metal = false;  ///< Its shaders go through gpu/metal.h.

#define MYR_DECLARE(name) PFN_##name name = nullptr;
  MYR_DEVICE_FUNCTIONS(MYR_DECLARE)
  // This stays null without mesh shaders.
  MYR_DECLARE(vkCmdDrawMeshTasksIndirectEXT)
  // These stay null without VK_EXT_debug_utils.
  MYR_DECLARE(vkCmdBeginDebugUtilsLabelEXT)
  MYR_DECLARE(vkCmdEndDebugUtilsLabelEXT)
  MYR_DECLARE(vkSetDebugUtilsObjectNameEXT)
#undef MYR_DECLARE
};

}  // namespace myr::gpu
