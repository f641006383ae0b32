#include "headless/device.h"

#include <algorithm>
#include <string_view>

#include "api/boundary.h"
#include "api/calls.h"

namespace myr::headless {

Device::Device(const MyrDeviceDesc& desc)
    : instance_(desc), physical_(&instance_.choose(api::toString(desc.choice))), vulkan_(physical_->vulkan) {
  create(desc);
  if (const std::string folder = api::toString(desc.cache_folder); !folder.empty()) {
    vulkan_.pipeline_cache = pipelines_.emplace(vk(), device_.get(), physical_->properties, folder).handle();
  }
  vk().vkGetDeviceQueue(device_.get(), physical_->queue_family, 0, &queue_);
  const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                     .queueFamilyIndex = physical_->queue_family};
  pool_ = {device_.get(), vk().vkCreateCommandPool, vk().vkDestroyCommandPool, pool, "create a command pool"};
  const VkCommandBufferAllocateInfo commands{
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool_.get(), .commandBufferCount = 1};
  check(vk().vkAllocateCommandBuffers(device_.get(), &commands, &commands_), "allocate a command buffer");
}

void Device::create(const MyrDeviceDesc& desc) {
  VkPhysicalDeviceFeatures offered{};
  vk().vkGetPhysicalDeviceFeatures(vulkan_.physical_device, &offered);
  auto needs = api::get<MyrDeviceNeeds>(myrGetDeviceNeeds, &vulkan_);
  needs.features.pipelineStatisticsQuery = offered.pipelineStatisticsQuery;
  needs.features11.pNext = &needs.features12;
  needs.features12.pNext = &needs.features13;
  if (needs.mesh_features.meshShader != VK_FALSE) needs.features13.pNext = &needs.mesh_features;
  std::vector<const char*> extensions(needs.extensions, needs.extensions + needs.extension_count);
  extensions.insert(extensions.end(), desc.device_extensions, desc.device_extensions + desc.device_extension_count);
  const std::string_view sharing = VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME;
  if (physical_->shares_memory && std::ranges::count(extensions, sharing) == 0)
    extensions.push_back(VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME);

  const float priority = 1.0F;
  const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueFamilyIndex = physical_->queue_family,
                                      .queueCount = 1,
                                      .pQueuePriorities = &priority};
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = &needs.features11,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue,
                                .enabledExtensionCount = static_cast<std::uint32_t>(extensions.size()),
                                .ppEnabledExtensionNames = extensions.data(),
                                .pEnabledFeatures = &needs.features};
  check(vk().vkCreateDevice(vulkan_.physical_device, &info, nullptr, &vulkan_.device), "create the device");
  device_ = {vulkan_.device, {vk().vkDestroyDevice}};
}

void Device::run(const std::function<void(VkCommandBuffer)>& record) {
  const std::scoped_lock lock(queue_mutex_);
  const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                       .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  check(vk().vkResetCommandPool(device_.get(), pool_.get(), 0), "reset commands");
  check(vk().vkBeginCommandBuffer(commands_, &begin), "begin commands");
  record(commands_);
  const VkMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
  vk().vkCmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                            VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0, nullptr,
                            0, nullptr);
  check(vk().vkEndCommandBuffer(commands_), "end commands");

  const VkSubmitInfo submit{
      .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands_};
  check(vk().vkQueueSubmit(queue_, 1, &submit, VK_NULL_HANDLE), "submit commands");
  const VkResult waited = vk().vkQueueWaitIdle(queue_);
  // A wait that was short of memory leaves the GPU at work on what the caller is about to free.
  if (waited != VK_SUCCESS) vk().vkQueueWaitIdle(queue_);
  check(waited, "finish commands");
}

Image Device::makeImage(VkExtent2D size, VkFormat format) {
  const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                               .imageType = VK_IMAGE_TYPE_2D,
                               .format = format,
                               .extent = {size.width, size.height, 1},
                               .mipLevels = 1,
                               .arrayLayers = 1,
                               .samples = VK_SAMPLE_COUNT_1_BIT,
                               .usage = VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT |
                                        VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                        VK_IMAGE_USAGE_TRANSFER_DST_BIT};
  Image image;
  image.handle = {device_.get(), vk().vkCreateImage, vk().vkDestroyImage, info, "create a target"};
  VkMemoryRequirements requirements{};
  vk().vkGetImageMemoryRequirements(device_.get(), image.handle.get(), &requirements);
  image.memory = allocate(requirements, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
  check(vk().vkBindImageMemory(device_.get(), image.handle.get(), image.memory.get(), 0), "bind a target");

  const VkImageSubresourceRange whole{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
  const VkImageViewCreateInfo view{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                   .image = image.handle.get(),
                                   .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                   .format = format,
                                   .subresourceRange = whole};
  image.view = {device_.get(), vk().vkCreateImageView, vk().vkDestroyImageView, view, "create a target's view"};
  const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                     .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                     .image = image.handle.get(),
                                     .subresourceRange = whole};
  run([&](VkCommandBuffer commands) {
    vk().vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0,
                              nullptr, 0, nullptr, 1, &barrier);
  });
  return image;
}

Buffer Device::makeBuffer(std::uint64_t size, Buffer::Reach reach) const {
  constexpr VkExternalMemoryHandleTypeFlags kHandle = VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT;
  const bool is_exported = reach == Buffer::Reach::kExported;
  if (is_exported && !physical_->shares_memory) {
    fail(ErrorCode::kUnsupported, "{} lacks {}", physical_->name, VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME);
  }
  if (size > physical_->memory_bytes)
    fail(ErrorCode::kOutOfMemory, "{} has no room for {} bytes", physical_->name, size);
  const VkExternalMemoryBufferCreateInfo external{.sType = VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO,
                                                  .handleTypes = kHandle};
  const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                .pNext = is_exported ? &external : nullptr,
                                .size = size,
                                .usage = VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT |
                                         VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT};
  Buffer buffer;
  buffer.handle = {device_.get(), vk().vkCreateBuffer, vk().vkDestroyBuffer, info, "create a buffer for arrays"};
  VkMemoryRequirements requirements{};
  vk().vkGetBufferMemoryRequirements(device_.get(), buffer.handle.get(), &requirements);
  buffer.allocation_bytes = requirements.size;

  const VkMemoryDedicatedAllocateInfo dedicated{.sType = VK_STRUCTURE_TYPE_MEMORY_DEDICATED_ALLOCATE_INFO,
                                                .buffer = buffer.handle.get()};
  const VkExportMemoryAllocateInfo exported{
      .sType = VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO, .pNext = &dedicated, .handleTypes = kHandle};
  const VkMemoryAllocateFlagsInfo flags{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                        .pNext = is_exported ? &exported : nullptr,
                                        .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  buffer.memory =
      is_exported ? allocate(requirements, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, &flags)
                  : allocate(requirements, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
                             VK_MEMORY_PROPERTY_HOST_CACHED_BIT, &flags);
  check(vk().vkBindBufferMemory(device_.get(), buffer.handle.get(), buffer.memory.get(), 0), "bind a buffer");
  const VkBufferDeviceAddressInfo which{.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                        .buffer = buffer.handle.get()};
  buffer.address = vk().vkGetBufferDeviceAddress(device_.get(), &which);
  if (is_exported) return buffer;
  void* mapped = nullptr;
  check(vk().vkMapMemory(device_.get(), buffer.memory.get(), 0, VK_WHOLE_SIZE, 0, &mapped), "map a buffer");
  buffer.mapped = {static_cast<std::byte*>(mapped), size};
  return buffer;
}

int Device::exportBuffer(const Buffer& buffer) const {
  const auto get = reinterpret_cast<PFN_vkGetMemoryFdKHR>(vk().vkGetDeviceProcAddr(device_.get(), "vkGetMemoryFdKHR"));
  const VkMemoryGetFdInfoKHR info{.sType = VK_STRUCTURE_TYPE_MEMORY_GET_FD_INFO_KHR,
                                  .memory = buffer.memory.get(),
                                  .handleType = VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT};
  int descriptor = -1;
  check(get(device_.get(), &info, &descriptor), "export a buffer");
  return descriptor;
}

const Packer& Device::packer() {
  const std::scoped_lock lock(packer_mutex_);
  if (!packer_) packer_ = std::make_unique<Packer>(vk(), device_.get(), vulkan_.pipeline_cache);
  return *packer_;
}

Owned<VkDeviceMemory> Device::allocate(const VkMemoryRequirements& requirements, VkMemoryPropertyFlags needed,
                                       VkMemoryPropertyFlags preferred, const void* next) const {
  VkPhysicalDeviceMemoryProperties memory{};
  vk().vkGetPhysicalDeviceMemoryProperties(vulkan_.physical_device, &memory);
  for (const VkMemoryPropertyFlags flags : {needed | preferred, needed}) {
    for (std::uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
      const bool is_allowed = (requirements.memoryTypeBits >> type & 1U) != 0;
      if (!is_allowed || (memory.memoryTypes[type].propertyFlags & flags) != flags) continue;
      const VkMemoryAllocateInfo info{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                      .pNext = next,
                                      .allocationSize = requirements.size,
                                      .memoryTypeIndex = type};
      return {device_.get(), vk().vkAllocateMemory, vk().vkFreeMemory, info, "allocate a target's memory"};
    }
  }
  fail(ErrorCode::kUnsupported, "{} has no type of memory that suits a target", physical_->name);
}

}  // namespace myr::headless
