#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <span>

#include "headless/instance.h"
#include "headless/packer.h"
#include "headless/pipeline_cache.h"

namespace myr::headless {

struct Image {
  Owned<VkDeviceMemory> memory;
  Owned<VkImage> handle;
  Owned<VkImageView> view;
};

/// Shaders reach it by its address.
struct Buffer {
  enum class Reach : std::uint8_t { kMapped, kExported };

  Owned<VkDeviceMemory> memory;
  Owned<VkBuffer> handle;
  VkDeviceAddress address = 0;
  std::uint64_t allocation_bytes = 0;
  std::span<std::byte> mapped;  ///< Empty if it is exported.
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
  [[nodiscard]] Buffer makeBuffer(std::uint64_t size, Buffer::Reach reach) const;
  /// As myrExportBuffer.
  [[nodiscard]] int exportBuffer(const Buffer& buffer) const;
  /// The first call compiles it.
  const Packer& packer();

 private:
  void create(const MyrDeviceDesc& desc);
  [[nodiscard]] Owned<VkDeviceMemory> allocate(const VkMemoryRequirements& requirements, VkMemoryPropertyFlags needed,
                                               VkMemoryPropertyFlags preferred, const void* next = nullptr) const;

  Instance instance_;
  const PhysicalDevice* physical_;
  MyrVulkan vulkan_;
  std::unique_ptr<VkDevice_T, RootDeleter<VkDevice>> device_;
  std::optional<PipelineCache> pipelines_;
  std::mutex packer_mutex_;
  std::unique_ptr<Packer> packer_;

  std::mutex queue_mutex_;
  VkQueue queue_ = VK_NULL_HANDLE;
  Owned<VkCommandPool> pool_;
  VkCommandBuffer commands_ = VK_NULL_HANDLE;
};

}  // namespace myr::headless
