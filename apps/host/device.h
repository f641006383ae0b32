#pragma once

#include <myriad/handles.hpp>

#include <atomic>
#include <cstddef>
#include <functional>
#include <span>

#include "host/owned.h"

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

/// Says what the validation layers say, and counts it.
class ValidationLog {
 public:
  /// This must outlive the device that it is given to.
  [[nodiscard]] MyrLog log();
  /// Fails if they have said anything.
  void check() const;

 private:
  std::atomic<std::uint32_t> complaints_ = 0;
};

/// A device of the headless library's, and what the ordinary renderer and the viewer make on it.
class Device {
 public:
  /// Fills in the size of `desc`, and the folder of the cache.
  explicit Device(MyrDeviceDesc desc = {});

  [[nodiscard]] MyrDevice* owner() const { return device_.get(); }
  [[nodiscard]] VkDevice handle() const { return vulkan_.device; }
  [[nodiscard]] VkQueue queue() const { return handles_.queue; }
  [[nodiscard]] std::uint32_t queueFamily() const { return handles_.queue_family; }
  [[nodiscard]] const MyrVulkan& vulkan() const { return vulkan_; }
  [[nodiscard]] const VkPhysicalDeviceProperties& properties() const { return properties_; }

  /// For the renderers that are made from now on.
  void setAllocator(const MyrGpuAllocator& allocator) { vulkan_.gpu_allocator = allocator; }

  /// Records commands, submits them, and waits for them. They see all that earlier runs wrote, and so does the CPU.
  void run(const std::function<void(VkCommandBuffer)>& record) const;
  /// As myrRunFrames. `draw` may be null.
  MyrRunStats runFrames(MyrHeadless* headless, const MyrDrawDesc* draw, bool until_settled) const;
  /// Counts the last run or frame that `work` makes. It must make one, with no mesh shaders.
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

  void beginCounting(VkCommandBuffer commands) const;
  void endCounting(VkCommandBuffer commands) const;

  myriad::Device device_;
  MyrDeviceHandles handles_;
  MyrVulkan vulkan_;
  VkPhysicalDeviceProperties properties_{};
  mutable Owned<VkQueryPool> statistics_;  ///< Only while it counts.
};

}  // namespace app
