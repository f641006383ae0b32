#include "gpu/image.h"

#include <algorithm>

namespace myr::gpu {
namespace {

VkImageCreateInfo describeImage(const ImageShape& shape) {
  return {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
          .imageType = VK_IMAGE_TYPE_2D,
          .format = shape.format,
          .extent = {shape.size.width, shape.size.height, 1},
          .mipLevels = 1,
          .arrayLayers = shape.layers,
          .samples = static_cast<VkSampleCountFlagBits>(shape.samples),
          .usage = shape.usage | VK_IMAGE_USAGE_SAMPLED_BIT};
}

}  // namespace

std::uint64_t Image::bytesFor(const Device& device, const ImageShape& shape) {
  const VkImageCreateInfo info = describeImage(shape);
  const VkDeviceImageMemoryRequirements asked{.sType = VK_STRUCTURE_TYPE_DEVICE_IMAGE_MEMORY_REQUIREMENTS,
                                              .pCreateInfo = &info};
  VkMemoryRequirements2 needed{.sType = VK_STRUCTURE_TYPE_MEMORY_REQUIREMENTS_2};
  device.vkGetDeviceImageMemoryRequirements(device.handle, &asked, &needed);
  return needed.memoryRequirements.size;
}

Image::Image(const Device& device, const ImageShape& shape, const char* name) : shape_(shape) {
  const VkPhysicalDeviceLimits& limits = device.properties.limits;
  Device::checkLimit(name, std::max(shape.size.width, shape.size.height), "texels", limits.maxImageDimension2D,
                     "maxImageDimension2D");
  Device::checkLimit(name, shape.layers, "layers", limits.maxImageArrayLayers, "maxImageArrayLayers");
  const VkImageCreateInfo info = describeImage(shape);
  image_ = device.create(device.vkCreateImage, device.vkDestroyImage, info, VK_OBJECT_TYPE_IMAGE, name);

  VkMemoryRequirements requirements{};
  device.vkGetImageMemoryRequirements(device.handle, handle(), &requirements);
  bytes_ = requirements.size;
  memory_ = allocate(device, {.requirements = requirements, .is_image = true, .name = name}, Memory::kDevice);
  check(device.vkBindImageMemory(device.handle, handle(), blockOf(memory_).memory, blockOf(memory_).offset), name);

  const VkImageViewCreateInfo view{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                   .image = handle(),
                                   .viewType = shape.type,
                                   .format = shape.format,
                                   .components = shape.swizzle,
                                   .subresourceRange = whole()};
  view_ = device.create(device.vkCreateImageView, device.vkDestroyImageView, view, VK_OBJECT_TYPE_IMAGE_VIEW, name);
}

VkImageSubresourceRange Image::whole() const {
  const bool is_depth = (shape_.usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT) != 0;
  return {is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, shape_.layers};
}

}  // namespace myr::gpu
