#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <span>

#include "headless/instance.h"
#include "headless/pipeline_cache.h"

namespace myr::headless {

struct Image {
  Owned<VkDeviceMemory> memory;
  Owned<VkImage> handle;
  Owned<VkImageView> view;
};

/// The GPU copies to it, and the CPU reads it.
struct ReadBackBuffer {
  Owned<VkDeviceMemory> memory;
  Owned<VkBuffer> handle;
  std::span<const std::byte> bytes;
};

/// As MyrDevice. Any thread may call it.
class Device {
 public:
  explicit Device(const MyrDeviceDesc& desc);

  [[nodiscard]] const Functions& vk() const { return instance_.functions(); }
  [[nodiscard]] const PhysicalDevice& physical() const { return *physical_; }
  [[nodiscard]] const MyrVulkan& vulkan() const { return vulkan_; }
  [[nodiscard]] VkQueue queue() const { return queue_; }

  /// As myrRunCommands. If `record` throws, nothing is submitted.
  void run(const std::function<void(VkCommandBuffer)>& record);

  /// As MyrTargetImage.
  [[nodiscard]] Image makeImage(VkExtent2D size, VkFormat format);
  [[nodiscard]] ReadBackBuffer makeReadBackBuffer(std::size_t size) const;

 private:
  void create(const MyrDeviceDesc& desc);
  [[nodiscard]] Owned<VkDeviceMemory> allocate(const VkMemoryRequirements& requirements, VkMemoryPropertyFlags needed,
                                               VkMemoryPropertyFlags preferred) const;

  Instance instance_;
  const PhysicalDevice* physical_;
  MyrVulkan vulkan_;
  std::unique_ptr<VkDevice_T, RootDeleter<VkDevice>> device_;
  std::optional<PipelineCache> pipelines_;

  std::mutex queue_mutex_;
  VkQueue queue_ = VK_NULL_HANDLE;
  Owned<VkCommandPool> pool_;
  VkCommandBuffer commands_ = VK_NULL_HANDLE;
};

}  // namespace myr::headless
