#include "host/target.h"

namespace app {
namespace {

template <typename Pixel>
std::vector<Pixel> readAov(MyrTarget* target, MyrAov aov, glm::uvec2 size) {
  std::vector<Pixel> pixels(std::size_t{size.x} * size.y);
  call(myrReadTarget, target, aov, pixels.data(), std::span(pixels).size_bytes());
  return pixels;
}

}  // namespace

Target::Target(const Device& device, glm::uvec2 size, bool has_linear_color) : device_(&device), size_(size) {
  MyrTargetDesc desc{
      .struct_size = sizeof desc, .aovs = MYR_AOV_COLOR | MYR_AOV_DEPTH, .width = size.x, .height = size.y};
  if (has_linear_color) desc.aovs |= MYR_AOV_LINEAR_COLOR;
  target_.reset(get<MyrTarget*>(myrCreateTarget, device.owner(), &desc));
  color_ = get<MyrTargetImage>(myrGetTargetImage, target_.get(), MYR_AOV_COLOR);
  depth_ = get<MyrTargetImage>(myrGetTargetImage, target_.get(), MYR_AOV_DEPTH);
  if (has_linear_color) linear_color_ = get<MyrTargetImage>(myrGetTargetImage, target_.get(), MYR_AOV_LINEAR_COLOR);
}

void Target::clear(int times) const {
  const VkClearColorValue color{.float32 = {0.1F, 0.2F, 0.3F, 1.0F}};
  const VkImageSubresourceRange whole{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
  const VkMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT};
  device_->run([&](VkCommandBuffer commands) {
    for (int i = 0; i < times; ++i) {
      vkCmdClearColorImage(commands, color_.image, VK_IMAGE_LAYOUT_GENERAL, &color, 1, &whole);
      vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 1, &barrier, 0,
                           nullptr, 0, nullptr);
    }
  });
}

Picture Target::read() const {
  return {.size = size_,
          .color = readAov<glm::u8vec4>(target_.get(), MYR_AOV_COLOR, size_),
          .depth = readAov<float>(target_.get(), MYR_AOV_DEPTH, size_)};
}

std::vector<glm::vec4> Target::readLinearColor() const {
  return readAov<glm::vec4>(target_.get(), MYR_AOV_LINEAR_COLOR, size_);
}

}  // namespace app
