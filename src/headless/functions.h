// Vulkan's functions, which come from a loader that is opened at run time, and the owners of what they make.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <utility>
#include <vector>

#define MYR_HEADLESS_FUNCTIONS(X)             \
  X(vkAllocateCommandBuffers)                 \
  X(vkAllocateDescriptorSets)                 \
  X(vkAllocateMemory)                         \
  X(vkBeginCommandBuffer)                     \
  X(vkBindBufferMemory)                       \
  X(vkBindImageMemory)                        \
  X(vkCmdBindDescriptorSets)                  \
  X(vkCmdBindPipeline)                        \
  X(vkCmdDispatch)                            \
  X(vkCmdPipelineBarrier)                     \
  X(vkCmdPushConstants)                       \
  X(vkCreateBuffer)                           \
  X(vkCreateCommandPool)                      \
  X(vkCreateComputePipelines)                 \
  X(vkCreateDescriptorPool)                   \
  X(vkCreateDescriptorSetLayout)              \
  X(vkCreateDevice)                           \
  X(vkCreateImage)                            \
  X(vkCreateImageView)                        \
  X(vkCreatePipelineCache)                    \
  X(vkCreatePipelineLayout)                   \
  X(vkCreateShaderModule)                     \
  X(vkDestroyBuffer)                          \
  X(vkDestroyCommandPool)                     \
  X(vkDestroyDescriptorPool)                  \
  X(vkDestroyDescriptorSetLayout)             \
  X(vkDestroyDevice)                          \
  X(vkDestroyImage)                           \
  X(vkDestroyImageView)                       \
  X(vkDestroyPipeline)                        \
  X(vkDestroyPipelineCache)                   \
  X(vkDestroyPipelineLayout)                  \
  X(vkDestroyShaderModule)                    \
  X(vkEndCommandBuffer)                       \
  X(vkEnumerateDeviceExtensionProperties)     \
  X(vkEnumeratePhysicalDevices)               \
  X(vkFreeMemory)                             \
  X(vkGetBufferDeviceAddress)                 \
  X(vkGetBufferMemoryRequirements)            \
  X(vkGetDeviceProcAddr)                      \
  X(vkGetDeviceQueue)                         \
  X(vkGetImageMemoryRequirements)             \
  X(vkGetPhysicalDeviceFeatures)              \
  X(vkGetPhysicalDeviceMemoryProperties)      \
  X(vkGetPhysicalDeviceProperties)            \
  X(vkGetPhysicalDeviceProperties2)           \
  X(vkGetPhysicalDeviceQueueFamilyProperties) \
  X(vkGetPipelineCacheData)                   \
  X(vkMapMemory)                              \
  X(vkMergePipelineCaches)                    \
  X(vkQueueSubmit)                            \
  X(vkQueueWaitIdle)                          \
  X(vkResetCommandPool)                       \
  X(vkUpdateDescriptorSets)

namespace myr::headless {

/// Those of one instance, which serve its devices too.
struct Functions {
#define MYR_DECLARE(name) PFN_##name name = nullptr;
  MYR_HEADLESS_FUNCTIONS(MYR_DECLARE)
#undef MYR_DECLARE
};

/// Fails with "cannot `action`", and the cause.
void check(VkResult result, const char* action);

/// A Vulkan object that destroys itself.
template <typename Handle, typename Parent = VkDevice>
class Owned {
 public:
  using Destroy = void(VKAPI_PTR*)(Parent, Handle, const VkAllocationCallbacks*);

  Owned() = default;
  /// Calls a vkCreate function.
  template <typename Info>
  Owned(Parent parent, VkResult(VKAPI_PTR* create)(Parent, const Info*, const VkAllocationCallbacks*, Handle*),
        Destroy destroy, const Info& info, const char* action)
      : parent_(parent), destroy_(destroy) {
    check(create(parent, &info, nullptr, &handle_), action);
  }
  /// Takes one that has been made.
  Owned(Parent parent, Handle handle, Destroy destroy) : parent_(parent), handle_(handle), destroy_(destroy) {}
  Owned(Owned&& other) noexcept { *this = std::move(other); }
  Owned& operator=(Owned&& other) noexcept {
    std::swap(parent_, other.parent_);
    std::swap(handle_, other.handle_);
    std::swap(destroy_, other.destroy_);
    return *this;
  }
  ~Owned() {
    if (handle_ != VK_NULL_HANDLE) destroy_(parent_, handle_, nullptr);
  }

  [[nodiscard]] Handle get() const { return handle_; }

 private:
  Parent parent_ = nullptr;
  Handle handle_ = VK_NULL_HANDLE;
  Destroy destroy_ = nullptr;
};

/// For a std::unique_ptr to an instance or a device, which have no parent.
template <typename Handle>
struct RootDeleter {
  void operator()(Handle handle) const { destroy(handle, nullptr); }

  void(VKAPI_PTR* destroy)(Handle, const VkAllocationCallbacks*) = nullptr;
};

/// Calls a function that is asked first for a count, and then for that many elements.
template <typename Element, typename Function, typename... Args>
std::vector<Element> enumerate(const char* action, Function function, Args... args) {
  std::uint32_t count = 0;
  check(function(args..., &count, nullptr), action);
  std::vector<Element> elements(count);
  check(function(args..., &count, elements.data()), action);
  elements.resize(count);
  return elements;
}

}  // namespace myr::headless
