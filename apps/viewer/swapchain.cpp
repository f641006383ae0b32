#include "viewer/swapchain.h"

#include <algorithm>

namespace app::viewer {
namespace {

constexpr VkImageSubresourceRange kWhole{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
/// A window that is out of sight may be given no image for as long as it stays so.
constexpr std::uint64_t kAcquireNanoseconds = 250'000'000;

VkSurfaceFormatKHR chooseFormat(const Device& device, VkSurfaceKHR surface) {
  const auto offered =
      enumerate<VkSurfaceFormatKHR>(vkGetPhysicalDeviceSurfaceFormatsKHR, device.vulkan().physical_device, surface);
  for (const VkFormat format : {VK_FORMAT_B8G8R8A8_UNORM, VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_A2R10G10B10_UNORM_PACK32,
                                VK_FORMAT_A2B10G10R10_UNORM_PACK32}) {
    for (const VkSurfaceFormatKHR& each : offered) {
      if (each.format == format && each.colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR) return each;
    }
  }
  throw Failure("the display offers no UNORM format; `myriad render` draws to a file");
}

void changeLayout(VkCommandBuffer commands, VkImage image, VkImageLayout from, VkImageLayout to) {
  const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                     .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                     .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                     .oldLayout = from,
                                     .newLayout = to,
                                     .image = image,
                                     .subresourceRange = kWhole};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr,
                       0, nullptr, 1, &barrier);
}

/// For a direct use of the queue, to which jobs submit too. The device has it to itself while it records.
void takeQueue(const Device& device, const std::function<void()>& use) {
  device.run([&](VkCommandBuffer) { use(); });
}

}  // namespace

Swapchain::Swapchain(const Device& device, VkSurfaceKHR surface)
    : device_(&device),
      surface_(surface),
      format_(chooseFormat(device, surface)),
      acquired_(create(device.handle(), vkCreateFence, vkDestroyFence,
                       VkFenceCreateInfo{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO}, "create a fence")) {}

Swapchain::~Swapchain() { vkQueueWaitIdle(device_->queue()); }

bool Swapchain::rebuild(glm::uvec2 size) {
  VkSurfaceCapabilitiesKHR limits{};
  check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(device_->vulkan().physical_device, surface_, &limits),
        "ask about the window");
  extent_ = {std::clamp(size.x, limits.minImageExtent.width, limits.maxImageExtent.width),
             std::clamp(size.y, limits.minImageExtent.height, limits.maxImageExtent.height)};
  if (extent_.width == 0 || extent_.height == 0) return false;

  const VkCompositeAlphaFlagsKHR alphas = limits.supportedCompositeAlpha;
  const VkSwapchainCreateInfoKHR info{
      .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
      .surface = surface_,
      .minImageCount = limits.minImageCount,
      .imageFormat = format_.format,
      .imageColorSpace = format_.colorSpace,
      .imageExtent = extent_,
      .imageArrayLayers = 1,
      .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
      .preTransform = limits.currentTransform,
      .compositeAlpha = static_cast<VkCompositeAlphaFlagBitsKHR>(alphas & (~alphas + 1)),  // the lowest is opaque
      .presentMode = VK_PRESENT_MODE_FIFO_KHR,
      .clipped = VK_TRUE,
      .oldSwapchain = swapchain_.get()};
  takeQueue(*device_, [&] { check(vkQueueWaitIdle(device_->queue()), "finish showing a frame"); });
  views_.clear();
  swapchain_ = create(device_->handle(), vkCreateSwapchainKHR, vkDestroySwapchainKHR, info, "create a swapchain");
  images_ = enumerate<VkImage>(vkGetSwapchainImagesKHR, device_->handle(), swapchain_.get());
  for (VkImage image : images_) {
    const VkImageViewCreateInfo view{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                     .image = image,
                                     .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                     .format = format_.format,
                                     .subresourceRange = kWhole};
    views_.push_back(create(device_->handle(), vkCreateImageView, vkDestroyImageView, view, "create an image view"));
  }
  size_ = size;
  return true;
}

bool Swapchain::present(glm::uvec2 size, const std::function<void(VkCommandBuffer)>& record) {
  if (size != size_ && !rebuild(size)) return false;
  VkSwapchainKHR swapchain = swapchain_.get();
  VkFence acquired = acquired_.get();
  std::uint32_t image = 0;
  VkResult result =
      vkAcquireNextImageKHR(device_->handle(), swapchain, kAcquireNanoseconds, VK_NULL_HANDLE, acquired, &image);
  if (result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR) {
    check(vkWaitForFences(device_->handle(), 1, &acquired, VK_TRUE, UINT64_MAX), "wait for the window");
    check(vkResetFences(device_->handle(), 1, &acquired), "reset a fence");
    device_->run([&](VkCommandBuffer commands) { draw(commands, image, record); });
    const VkPresentInfoKHR info{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                .swapchainCount = 1,
                                .pSwapchains = &swapchain,
                                .pImageIndices = &image};
    takeQueue(*device_, [&] { result = vkQueuePresentKHR(device_->queue(), &info); });
  }
  if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR) {
    size_ = {};
  } else {
    check(result, "show a frame");
  }
  return result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR;
}

void Swapchain::draw(VkCommandBuffer commands, std::uint32_t image,
                     const std::function<void(VkCommandBuffer)>& record) const {
  const VkRenderingAttachmentInfo color{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                        .imageView = views_[image].get(),
                                        .imageLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                                        .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                        .clearValue = {.color = {.float32 = {0.07F, 0.075F, 0.09F, 1.0F}}}};
  const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                             .renderArea = {.extent = extent_},
                             .layerCount = 1,
                             .colorAttachmentCount = 1,
                             .pColorAttachments = &color};
  changeLayout(commands, images_[image], VK_IMAGE_LAYOUT_UNDEFINED, color.imageLayout);
  vkCmdBeginRendering(commands, &info);
  // The interface was laid out for the size that the window last reported, and may not fit another.
  if (size_ == glm::uvec2(extent_.width, extent_.height)) record(commands);
  vkCmdEndRendering(commands);
  changeLayout(commands, images_[image], color.imageLayout, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
}

}  // namespace app::viewer
