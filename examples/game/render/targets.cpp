#include "game/render/targets.h"

namespace game {

Targets::Targets(engine::Gpu& gpu, VkExtent2D largest, uint32_t shadow_size) {
  constexpr VkImageUsageFlags kRead = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
  constexpr VkImageUsageFlags kColor = kRead | VK_IMAGE_USAGE_STORAGE_BIT;
  constexpr VkImageUsageFlags kDepth =
      kRead | VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
  constexpr VkFormat kHalves = VK_FORMAT_R16G16B16A16_SFLOAT;

  const VkExtent2D with_mirrors{largest.width, largest.height + (largest.height / 2)};
  for (engine::Image* image : {&albedo, &normal, &emissive, &motion}) {
    *image = gpu.createImage(with_mirrors, kHalves, kColor);
  }
  material = gpu.createImage(with_mirrors, VK_FORMAT_R8G8B8A8_UNORM, kColor);
  ids = gpu.createImage(with_mirrors, VK_FORMAT_R32G32_UINT, kColor);
  depth = gpu.createImage(with_mirrors, engine::kDepthFormat, kDepth);
  lit = gpu.createImage(with_mirrors, kHalves, kColor | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
  const uint32_t tile = shadow_size / kArenaStrips * kArenaStrips;
  shadows = gpu.createImage({(kArenaTile + 1) * tile, tile}, VK_FORMAT_R32_SFLOAT, kColor);
  resolved = gpu.createImage(largest, kHalves, kColor);
  history = gpu.createImage(largest, kHalves, kColor);
  picture = gpu.createImage(largest, VK_FORMAT_R8G8B8A8_UNORM, kColor);
}

}  // namespace game
