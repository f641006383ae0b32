// The Vulkan layer of a very small engine. Only its constructor knows of Myriad.
// Every image stays in VK_IMAGE_LAYOUT_GENERAL, and everything lasts as long as the Gpu.
#pragma once

#include <myriad/device.h>

#include <cstddef>
#include <functional>
#include <span>
#include <utility>
#include <vector>

namespace engine {

/// These throw.
void check(VkResult result);
void check(MyrResult result, const MyrError& error);

struct Image {
  VkImage image;
  VkImageView view;
  VkFormat format;
  VkExtent2D size;
  VkSampleCountFlagBits samples;
};

struct Buffer {
  VkBuffer buffer;
  std::byte* mapped;
};

constexpr VkFormat kDepthFormat = VK_FORMAT_D32_SFLOAT;

class Gpu {
 public:
  /// A program with a window gives the instance extensions that it needs, and can then make a swapchain.
  explicit Gpu(std::span<const char* const> window_extensions = {});
  Gpu(Gpu&&) = delete;
  ~Gpu();

  [[nodiscard]] const MyrVulkan& vulkan() const { return vulkan_; }
  [[nodiscard]] VkQueue queue() const { return queue_; }
  [[nodiscard]] uint32_t queueFamily() const { return queue_family_; }

  Image createImage(VkExtent2D size, VkFormat format, VkImageUsageFlags usage,
                    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT);
  Buffer createBuffer(std::size_t size, VkBufferUsageFlags usage);
  /// In the GPU's own memory, and not mapped.
  VkBuffer createDeviceBuffer(std::size_t size, VkBufferUsageFlags usage);
  VkBuffer upload(std::span<const std::byte> bytes, VkBufferUsageFlags usage);

  /// Calls a vkCreate function, and keeps the matching vkDestroy for the end.
  template <typename Info, typename Handle, typename Destroy>
  Handle create(VkResult (*make)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*), Destroy destroy,
                const Info& info) {
    Handle handle{};
    check(make(vulkan_.device, &info, nullptr, &handle));
    return own(handle, destroy);
  }

  template <typename Handle, typename Destroy>
  Handle own(Handle handle, Destroy destroy) {
    cleanups_.emplace_back([=, this] { destroy(vulkan_.device, handle, nullptr); });
    return handle;
  }

  /// Records, submits and waits.
  void run(const std::function<void(VkCommandBuffer)>& record) const;

 private:
  void createInstance(std::span<const char* const> window_extensions);
  void createDevice(bool presents);
  std::pair<VkBuffer, VkDeviceMemory> allocateBuffer(std::size_t size, VkBufferUsageFlags usage,
                                                     VkMemoryPropertyFlags flags);
  VkDeviceMemory allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags flags);

  MyrVulkan vulkan_{.struct_size = sizeof(MyrVulkan), .get_instance_proc_addr = vkGetInstanceProcAddr};
  VkQueue queue_{};
  uint32_t queue_family_ = 0;
  VkCommandPool pool_{};
  VkCommandBuffer commands_{};
  std::vector<std::function<void()>> cleanups_;
};

/// Orders everything before it against everything after it. A real engine names the stages.
void barrier(VkCommandBuffer commands);

/// Copies an image to memory that lasts as long as the Gpu, in rows from the top.
const std::byte* readImage(Gpu& gpu, const Image& image, std::size_t texel_bytes);

/// Writes an image of four bytes a pixel as a PPM.
void writePicture(Gpu& gpu, const Image& image, const char* path);

}  // namespace engine
