#include "host/target.h"

#include <algorithm>

namespace app {
namespace {

template <typename Pixel>
std::vector<Pixel> readImage(const Device& device, const Image& image, glm::uvec2 size) {
  std::vector<Pixel> pixels(std::size_t{size.x} * size.y);
  const Buffer buffer = device.makeMappedBuffer(pixels.size() * sizeof(Pixel), VK_BUFFER_USAGE_TRANSFER_DST_BIT);
  const VkBufferImageCopy region{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                 .imageExtent = {size.x, size.y, 1}};
  device.run([&](VkCommandBuffer commands) {
    vkCmdCopyImageToBuffer(commands, image.handle.get(), VK_IMAGE_LAYOUT_GENERAL, buffer.handle.get(), 1, &region);
  });
  std::ranges::copy(buffer.mapped, std::as_writable_bytes(std::span(pixels)).begin());
  return pixels;
}

}  // namespace

Target::Target(const Device& device, glm::uvec2 size) : device_(&device), size_(size) {
  const std::uint32_t most = device.properties().limits.maxImageDimension2D;
  if (std::max(size.x, size.y) > most) throw Failure("this device cannot draw more than {} pixels a side", most);
  constexpr VkImageUsageFlags kUsage = VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT |
                                       VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                       VK_IMAGE_USAGE_TRANSFER_DST_BIT;
  color_ = device.makeImage({size.x, size.y}, kColorFormat, kUsage);
  depth_ = device.makeImage({size.x, size.y}, kDepthFormat, kUsage);
}

void Target::clear(int times) const {
  const VkClearColorValue color{.float32 = {0.1F, 0.2F, 0.3F, 1.0F}};
  const VkImageSubresourceRange whole{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
  const VkMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT};
  device_->run([&](VkCommandBuffer commands) {
    for (int i = 0; i < times; ++i) {
      vkCmdClearColorImage(commands, color_.handle.get(), VK_IMAGE_LAYOUT_GENERAL, &color, 1, &whole);
      vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 1, &barrier, 0,
                           nullptr, 0, nullptr);
    }
  });
}

Picture Target::read() const {
  return {.size = size_,
          .color = readImage<glm::u8vec4>(*device_, color_, size_),
          .depth = readImage<float>(*device_, depth_, size_)};
}

}  // namespace app
