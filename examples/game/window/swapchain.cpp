#include "game/window/swapchain.h"

#include <algorithm>
#include <stdexcept>

namespace game {
namespace {

/// The picture is already encoded as sRGB, so the copy must not encode it again.
VkSurfaceFormatKHR chooseFormat(VkPhysicalDevice device, VkSurfaceKHR surface) {
  uint32_t count = 0;
  engine::check(vkGetPhysicalDeviceSurfaceFormatsKHR(device, surface, &count, nullptr));
  std::vector<VkSurfaceFormatKHR> offered(count);
  engine::check(vkGetPhysicalDeviceSurfaceFormatsKHR(device, surface, &count, offered.data()));
  for (const VkSurfaceFormatKHR& each : offered) {
    if (each.format == VK_FORMAT_B8G8R8A8_UNORM || each.format == VK_FORMAT_R8G8B8A8_UNORM) return each;
  }
  throw std::runtime_error("the display offers no UNORM format of eight bits");
}

void changeLayout(VkCommandBuffer commands, VkImage image, VkImageLayout from, VkImageLayout to) {
  const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                     .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                     .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                     .oldLayout = from,
                                     .newLayout = to,
                                     .image = image,
                                     .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, nullptr, 0,
                       nullptr, 1, &barrier);
}

VkOffset3D farCorner(VkExtent2D size) {
  return {static_cast<int32_t>(size.width), static_cast<int32_t>(size.height), 1};
}

}  // namespace

Swapchain::Swapchain(engine::Gpu& gpu, const Window& window)
    : gpu_(&gpu), window_(&window), surface_(window.createSurface(gpu.vulkan().instance)) {
  VkBool32 supported = VK_FALSE;
  engine::check(
      vkGetPhysicalDeviceSurfaceSupportKHR(gpu.vulkan().physical_device, gpu.queueFamily(), surface_, &supported));
  if (supported == VK_FALSE) throw std::runtime_error("the first Vulkan device cannot draw to this screen");
  for (VkSemaphore& semaphore : acquired_) semaphore = createSemaphore();
}

Swapchain::~Swapchain() {
  vkQueueWaitIdle(gpu_->queue());
  vkDestroySwapchainKHR(gpu_->vulkan().device, swapchain_, nullptr);
  vkDestroySurfaceKHR(gpu_->vulkan().instance, surface_, nullptr);
}

VkSemaphore Swapchain::createSemaphore() {
  return gpu_->create(vkCreateSemaphore, vkDestroySemaphore, {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO});
}

void Swapchain::rebuild() {
  const MyrVulkan& vulkan = gpu_->vulkan();
  VkSurfaceCapabilitiesKHR limits{};
  engine::check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(vulkan.physical_device, surface_, &limits));
  size_ = {std::clamp(window_->size().width, limits.minImageExtent.width, limits.maxImageExtent.width),
           std::clamp(window_->size().height, limits.minImageExtent.height, limits.maxImageExtent.height)};
  const VkSurfaceFormatKHR format = chooseFormat(vulkan.physical_device, surface_);
  const VkSwapchainCreateInfoKHR info{.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                      .surface = surface_,
                                      .minImageCount = limits.minImageCount,
                                      .imageFormat = format.format,
                                      .imageColorSpace = format.colorSpace,
                                      .imageExtent = size_,
                                      .imageArrayLayers = 1,
                                      .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                                      .preTransform = limits.currentTransform,
                                      .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
                                      .presentMode = VK_PRESENT_MODE_FIFO_KHR,
                                      .clipped = VK_TRUE};
  engine::check(vkQueueWaitIdle(gpu_->queue()));
  vkDestroySwapchainKHR(vulkan.device, std::exchange(swapchain_, {}), nullptr);
  engine::check(vkCreateSwapchainKHR(vulkan.device, &info, nullptr, &swapchain_));

  uint32_t count = 0;
  engine::check(vkGetSwapchainImagesKHR(vulkan.device, swapchain_, &count, nullptr));
  images_.resize(count);
  engine::check(vkGetSwapchainImagesKHR(vulkan.device, swapchain_, &count, images_.data()));
  while (drawn_.size() < count) drawn_.push_back(createSemaphore());
}

void Swapchain::present(Frames& frames, VkCommandBuffer commands, const engine::Image& picture, VkExtent2D size) {
  if (size_.width != window_->size().width || size_.height != window_->size().height) rebuild();
  VkSemaphore acquired = acquired_.at(presented_++ % kFramesInFlight);
  uint32_t image = 0;
  VkResult result =
      vkAcquireNextImageKHR(gpu_->vulkan().device, swapchain_, UINT64_MAX, acquired, VK_NULL_HANDLE, &image);
  if (result >= VK_SUCCESS) {
    copy(commands, picture, size, images_[image]);
    frames.submit({acquired, drawn_[image]});
    const VkPresentInfoKHR info{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                .waitSemaphoreCount = 1,
                                .pWaitSemaphores = &drawn_[image],
                                .swapchainCount = 1,
                                .pSwapchains = &swapchain_,
                                .pImageIndices = &image};
    result = vkQueuePresentKHR(gpu_->queue(), &info);
  } else {
    frames.submit();  // every frame that Myriad has begun must be
  }
  if (result == VK_ERROR_OUT_OF_DATE_KHR) {
    size_ = {};
  } else {
    engine::check(result);
  }
}

void Swapchain::copy(VkCommandBuffer commands, const engine::Image& picture, VkExtent2D size, VkImage to) const {
  const VkImageSubresourceLayers color{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
  const VkImageBlit blit{color, {{}, farCorner(size)}, color, {{}, farCorner(size_)}};
  changeLayout(commands, to, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
  vkCmdBlitImage(commands, picture.image, VK_IMAGE_LAYOUT_GENERAL, to, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &blit,
                 VK_FILTER_LINEAR);
  changeLayout(commands, to, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
}

}  // namespace game
