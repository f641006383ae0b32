#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>

#include "host/instance.h"
#include "host/pipeline_cache.h"

namespace app {

struct Buffer {
  Owned<VkDeviceMemory> memory;
  Owned<VkBuffer> handle;
  std::span<std::byte> mapped;  ///< Empty unless the CPU can see it.
};

struct Image {
  Owned<VkDeviceMemory> memory;
  Owned<VkImage> handle;
  Owned<VkImageView> view;
};

/// What the hardware's graphics pipeline did. The order is that of Vulkan's results.
struct DrawCounts {
  std::uint64_t triangles = 0;
  std::uint64_t vertex_invocations = 0;
  std::uint64_t fragment_invocations = 0;
};

/// The first with both graphics and compute, which is the one that a Device uses.
std::uint32_t findQueueFamily(const PhysicalDevice& physical);

/// Whether to use them where the device has them. Lavapipe is faster without, so that is its default.
enum class MeshShaders : std::uint8_t { kAuto, kOn, kOff };

/// A device with what Myriad needs, one queue, and a pipeline cache that is kept on disk.
class Device {
 public:
  /// `instance` must outlive this. `extensions` are those that a window needs. It has only the tier's features,
  /// and statistics queries.
  Device(const Instance& instance, const PhysicalDevice& physical, std::vector<const char*> extensions = {},
         MyrTier tier = MYR_TIER_AUTO, MeshShaders meshes = MeshShaders::kAuto);

  [[nodiscard]] VkDevice handle() const { return device_.get(); }
  [[nodiscard]] VkQueue queue() const { return queue_; }
  [[nodiscard]] std::uint32_t queueFamily() const { return family_; }
  [[nodiscard]] const MyrVulkan& vulkan() const { return vulkan_; }
  [[nodiscard]] const VkPhysicalDeviceProperties& properties() const { return properties_; }

  /// For the renderers that are made from now on.
  void setAllocator(const MyrGpuAllocator& allocator) { vulkan_.gpu_allocator = allocator; }

  /// Records commands, submits them, and waits for them. They see all that earlier runs wrote, and so does the CPU.
  void run(const std::function<void(VkCommandBuffer)>& record) const;
  /// Counts the last run that `work` makes. It must make one, with no mesh shaders.
  [[nodiscard]] DrawCounts count(const std::function<void()>& work) const;

  [[nodiscard]] Buffer makeBuffer(std::size_t size, VkBufferUsageFlags usage, VkMemoryPropertyFlags needed) const;
  [[nodiscard]] Buffer makeMappedBuffer(std::size_t size, VkBufferUsageFlags usage) const;
  [[nodiscard]] Buffer makeFilledBuffer(std::span<const std::byte> bytes, VkBufferUsageFlags usage) const;
  /// It is in VK_IMAGE_LAYOUT_GENERAL.
  [[nodiscard]] Image makeImage(VkExtent2D size, VkFormat format, VkImageUsageFlags usage, std::uint32_t levels = 1,
                                VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT) const;

 private:
  [[nodiscard]] Owned<VkDeviceMemory> allocate(const VkMemoryRequirements& requirements,
                                               VkMemoryPropertyFlags needed) const;

  VkPhysicalDeviceProperties properties_{};
  MyrVulkan vulkan_{};
  std::uint32_t family_;
  Owned<VkDevice> device_;
  std::optional<PipelineCache> pipelines_;
  VkQueue queue_ = VK_NULL_HANDLE;
  Owned<VkCommandPool> pool_;
  VkCommandBuffer commands_ = VK_NULL_HANDLE;
  mutable Owned<VkQueryPool> statistics_;  ///< Only while it counts.
};

}  // namespace app
