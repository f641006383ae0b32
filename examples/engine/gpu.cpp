#include "engine/gpu.h"

#include <algorithm>
#include <fstream>
#include <stdexcept>
#include <string>

namespace engine {
namespace {

uint32_t findQueueFamily(VkPhysicalDevice physical_device) {
  uint32_t count = 0;
  vkGetPhysicalDeviceQueueFamilyProperties(physical_device, &count, nullptr);
  std::vector<VkQueueFamilyProperties> families(count);
  vkGetPhysicalDeviceQueueFamilyProperties(physical_device, &count, families.data());
  constexpr VkQueueFlags kWanted = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
  for (uint32_t family = 0; family < count; ++family) {
    if ((families[family].queueFlags & kWanted) == kWanted) return family;
  }
  throw std::runtime_error("the device has no queue for graphics and compute");
}

VkImageAspectFlags aspectOf(VkFormat format) {
  return format == kDepthFormat ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
}

}  // namespace

void check(VkResult result) {
  if (result < VK_SUCCESS) throw std::runtime_error("Vulkan failed, with error " + std::to_string(result));
}

void check(MyrResult result, const MyrError& error) {
  if (result != MYR_SUCCESS) throw std::runtime_error(error.message);
}

Gpu::Gpu(std::span<const char* const> window_extensions) {
  createInstance(window_extensions);
  createDevice(!window_extensions.empty());
}

Gpu::~Gpu() {
  for (; !cleanups_.empty(); cleanups_.pop_back()) cleanups_.back()();
  vkDestroyDevice(vulkan_.device, nullptr);
  vkDestroyInstance(vulkan_.instance, nullptr);
}

void Gpu::createInstance(std::span<const char* const> window_extensions) {
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
  // MoltenVK is listed only for those who ask so. An older loader does not know the question.
  std::vector extensions(window_extensions.begin(), window_extensions.end());
  extensions.push_back(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
  VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                            .flags = VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR,
                            .pApplicationInfo = &application,
                            .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
                            .ppEnabledExtensionNames = extensions.data()};
  if (vkCreateInstance(&info, nullptr, &vulkan_.instance) == VK_SUCCESS) return;
  info.flags = 0;
  --info.enabledExtensionCount;
  check(vkCreateInstance(&info, nullptr, &vulkan_.instance));
}

void Gpu::createDevice(bool presents) {
  uint32_t count = 1;
  check(vkEnumeratePhysicalDevices(vulkan_.instance, &count, &vulkan_.physical_device));
  if (count == 0) throw std::runtime_error("there is no Vulkan device");

  // The engine adds the features that it uses itself to those that Myriad asks for.
  MyrDeviceNeeds needs{.struct_size = sizeof needs};
  MyrError error;
  check(myrGetDeviceNeeds(&vulkan_, &needs, &error), error);
  needs.features13.dynamicRendering = VK_TRUE;
  needs.features11.pNext = &needs.features12;
  needs.features12.pNext = &needs.features13;
  std::vector extensions(needs.extensions, needs.extensions + needs.extension_count);
  if (presents) extensions.push_back(VK_KHR_SWAPCHAIN_EXTENSION_NAME);

  queue_family_ = findQueueFamily(vulkan_.physical_device);
  const float priority = 1.0F;
  const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueFamilyIndex = queue_family_,
                                      .queueCount = 1,
                                      .pQueuePriorities = &priority};
  const VkDeviceCreateInfo device{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &needs.features11,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
                                  .ppEnabledExtensionNames = extensions.data(),
                                  .pEnabledFeatures = &needs.features};
  check(vkCreateDevice(vulkan_.physical_device, &device, nullptr, &vulkan_.device));
  vkGetDeviceQueue(vulkan_.device, queue.queueFamilyIndex, 0, &queue_);

  pool_ = create(vkCreateCommandPool, vkDestroyCommandPool,
                 {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = queue.queueFamilyIndex});
  const VkCommandBufferAllocateInfo commands{
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool_, .commandBufferCount = 1};
  check(vkAllocateCommandBuffers(vulkan_.device, &commands, &commands_));
}

VkDeviceMemory Gpu::allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags flags) {
  VkPhysicalDeviceMemoryProperties offered;
  vkGetPhysicalDeviceMemoryProperties(vulkan_.physical_device, &offered);
  uint32_t type = 0;
  while ((needs.memoryTypeBits & (1U << type)) == 0 || (offered.memoryTypes[type].propertyFlags & flags) != flags) {
    ++type;
  }
  return create(
      vkAllocateMemory, vkFreeMemory,
      {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = needs.size, .memoryTypeIndex = type});
}

Image Gpu::createImage(VkExtent2D size, VkFormat format, VkImageUsageFlags usage, VkSampleCountFlagBits samples) {
  VkImage image = create(vkCreateImage, vkDestroyImage,
                         {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                          .imageType = VK_IMAGE_TYPE_2D,
                          .format = format,
                          .extent = {size.width, size.height, 1},
                          .mipLevels = 1,
                          .arrayLayers = 1,
                          .samples = samples,
                          .usage = usage});
  VkMemoryRequirements needs;
  vkGetImageMemoryRequirements(vulkan_.device, image, &needs);
  check(vkBindImageMemory(vulkan_.device, image, allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT), 0));

  const VkImageMemoryBarrier to_general{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                        .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                        .image = image,
                                        .subresourceRange = {aspectOf(format), 0, 1, 0, 1}};
  run([&](VkCommandBuffer commands) {
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr,
                         0, nullptr, 1, &to_general);
  });
  VkImageView view = create(vkCreateImageView, vkDestroyImageView,
                            {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                             .image = image,
                             .viewType = VK_IMAGE_VIEW_TYPE_2D,
                             .format = format,
                             .subresourceRange = to_general.subresourceRange});
  return {.image = image, .view = view, .format = format, .size = size, .samples = samples};
}

std::pair<VkBuffer, VkDeviceMemory> Gpu::allocateBuffer(std::size_t size, VkBufferUsageFlags usage,
                                                        VkMemoryPropertyFlags flags) {
  VkBuffer buffer = create(vkCreateBuffer, vkDestroyBuffer,
                           {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage});
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(vulkan_.device, buffer, &needs);
  VkDeviceMemory memory = allocate(needs, flags);
  check(vkBindBufferMemory(vulkan_.device, buffer, memory, 0));
  return {buffer, memory};
}

VkBuffer Gpu::createDeviceBuffer(std::size_t size, VkBufferUsageFlags usage) {
  return allocateBuffer(size, usage, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT).first;
}

Buffer Gpu::createBuffer(std::size_t size, VkBufferUsageFlags usage) {
  const auto [buffer, memory] =
      allocateBuffer(size, usage, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
  void* mapped = nullptr;
  check(vkMapMemory(vulkan_.device, memory, 0, VK_WHOLE_SIZE, 0, &mapped));
  return {.buffer = buffer, .mapped = static_cast<std::byte*>(mapped)};
}

VkBuffer Gpu::upload(std::span<const std::byte> bytes, VkBufferUsageFlags usage) {
  const Buffer made = createBuffer(bytes.size(), usage);
  std::ranges::copy(bytes, made.mapped);
  return made.buffer;
}

void Gpu::run(const std::function<void(VkCommandBuffer)>& record) const {
  check(vkResetCommandPool(vulkan_.device, pool_, 0));
  const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  check(vkBeginCommandBuffer(commands_, &begin));
  record(commands_);
  barrier(commands_);
  check(vkEndCommandBuffer(commands_));
  const VkSubmitInfo submit{
      .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands_};
  check(vkQueueSubmit(queue_, 1, &submit, VK_NULL_HANDLE));
  check(vkQueueWaitIdle(queue_));
}

void barrier(VkCommandBuffer commands) {
  const VkMemoryBarrier memory{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                               .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                               .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &memory, 0, nullptr, 0,
                       nullptr);
}

const std::byte* readImage(Gpu& gpu, const Image& image, std::size_t texel_bytes) {
  const Buffer copy =
      gpu.createBuffer(texel_bytes * image.size.width * image.size.height, VK_BUFFER_USAGE_TRANSFER_DST_BIT);
  gpu.run([&](VkCommandBuffer commands) {
    const VkBufferImageCopy whole{.imageSubresource = {aspectOf(image.format), 0, 0, 1},
                                  .imageExtent = {image.size.width, image.size.height, 1}};
    vkCmdCopyImageToBuffer(commands, image.image, VK_IMAGE_LAYOUT_GENERAL, copy.buffer, 1, &whole);
  });
  return copy.mapped;
}

void writePicture(Gpu& gpu, const Image& image, const char* path) {
  const std::size_t pixels = std::size_t{image.size.width} * image.size.height;
  const std::byte* mapped = readImage(gpu, image, 4);
  const std::vector<std::byte> texels(mapped, mapped + (4 * pixels));  // mapped memory is slow to read by the byte
  std::ofstream file(path, std::ios::binary);
  file << "P6\n" << image.size.width << ' ' << image.size.height << "\n255\n";
  for (std::size_t i = 0; i < pixels; ++i) file.write(reinterpret_cast<const char*>(&texels[4 * i]), 3);
  if (!file.flush()) throw std::runtime_error(std::string(path) + ": cannot write it");
}

}  // namespace engine
