#include "host/device.h"

#include <algorithm>

#include "common/build_cache.h"

namespace app {
namespace {

VkBool32 offersStatistics(VkPhysicalDevice physical) {
  VkPhysicalDeviceFeatures features{};
  vkGetPhysicalDeviceFeatures(physical, &features);
  return features.pipelineStatisticsQuery;
}

Owned<VkDevice> createDevice(const MyrVulkan& vulkan, std::uint32_t family, std::vector<const char*> extensions) {
  auto needs = get<MyrDeviceNeeds>(myrGetDeviceNeeds, &vulkan);
  needs.features.pipelineStatisticsQuery = offersStatistics(vulkan.physical_device);
  needs.features11.pNext = &needs.features12;
  needs.features12.pNext = &needs.features13;
  if (needs.mesh_features.meshShader != VK_FALSE) needs.features13.pNext = &needs.mesh_features;
  std::ranges::copy(std::span(needs.extensions, needs.extension_count), std::back_inserter(extensions));
  const float priority = 1.0F;
  const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueFamilyIndex = family,
                                      .queueCount = 1,
                                      .pQueuePriorities = &priority};
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = &needs.features11,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue,
                                .enabledExtensionCount = static_cast<std::uint32_t>(extensions.size()),
                                .ppEnabledExtensionNames = extensions.data(),
                                .pEnabledFeatures = &needs.features};
  VkDevice device = VK_NULL_HANDLE;
  check(vkCreateDevice(vulkan.physical_device, &info, nullptr, &device), "create the device");
  return {device, [](VkDevice made) { vkDestroyDevice(made, nullptr); }};
}

}  // namespace

std::uint32_t findQueueFamily(const PhysicalDevice& physical) {
  constexpr VkQueueFlags kBoth = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
  const auto families = enumerate<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, physical.handle);
  const auto found = std::ranges::find(families, kBoth, [](const auto& family) { return family.queueFlags & kBoth; });
  if (found == families.end()) throw Failure("{} has no queue for both graphics and compute", physical.name);
  return static_cast<std::uint32_t>(found - families.begin());
}

Device::Device(const Instance& instance, const PhysicalDevice& physical, std::vector<const char*> extensions,
               MyrTier tier, MeshShaders meshes)
    : vulkan_(instance.describe(physical.handle, VK_NULL_HANDLE)), family_(findQueueFamily(physical)) {
  vkGetPhysicalDeviceProperties(physical.handle, &properties_);
  vulkan_.tier = tier;
  vulkan_.layered_views = true;
  vulkan_.mesh_shaders =
      meshes == MeshShaders::kAuto ? properties_.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU : meshes == MeshShaders::kOn;
  device_ = createDevice(vulkan_, family_, std::move(extensions));
  vulkan_.device = handle();
  vulkan_.pipeline_cache = pipelines_.emplace(handle(), properties_, cacheFolder()).handle();
  vkGetDeviceQueue(handle(), family_, 0, &queue_);

  const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = family_};
  pool_ = create(handle(), vkCreateCommandPool, vkDestroyCommandPool, pool, "create a command pool");
  const VkCommandBufferAllocateInfo commands{
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool_.get(), .commandBufferCount = 1};
  check(vkAllocateCommandBuffers(handle(), &commands, &commands_), "allocate a command buffer");
}

void Device::run(const std::function<void(VkCommandBuffer)>& record) const {
  const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                       .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  check(vkResetCommandPool(handle(), pool_.get(), 0), "reset commands");
  check(vkBeginCommandBuffer(commands_, &begin), "begin commands");
  if (statistics_) {
    vkCmdResetQueryPool(commands_, statistics_.get(), 0, 1);
    vkCmdBeginQuery(commands_, statistics_.get(), 0, 0);
  }
  record(commands_);
  if (statistics_) vkCmdEndQuery(commands_, statistics_.get(), 0);
  const VkMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
  vkCmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0, nullptr, 0,
                       nullptr);
  check(vkEndCommandBuffer(commands_), "end commands");

  const VkSubmitInfo submit{
      .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands_};
  check(vkQueueSubmit(queue_, 1, &submit, VK_NULL_HANDLE), "submit commands");
  check(vkQueueWaitIdle(queue_), "finish commands");
}

DrawCounts Device::count(const std::function<void()>& work) const {
  if (offersStatistics(vulkan_.physical_device) == VK_FALSE) {
    throw Failure("{} has no queries for pipeline statistics", static_cast<const char*>(properties_.deviceName));
  }
  const VkQueryPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                   .queryType = VK_QUERY_TYPE_PIPELINE_STATISTICS,
                                   .queryCount = 1,
                                   .pipelineStatistics = VK_QUERY_PIPELINE_STATISTIC_INPUT_ASSEMBLY_PRIMITIVES_BIT |
                                                         VK_QUERY_PIPELINE_STATISTIC_VERTEX_SHADER_INVOCATIONS_BIT |
                                                         VK_QUERY_PIPELINE_STATISTIC_FRAGMENT_SHADER_INVOCATIONS_BIT};
  statistics_ = create(handle(), vkCreateQueryPool, vkDestroyQueryPool, info, "create a query");
  work();
  const Owned<VkQueryPool> done = std::move(statistics_);
  DrawCounts counts;
  check(
      vkGetQueryPoolResults(handle(), done.get(), 0, 1, sizeof counts, &counts, sizeof counts, VK_QUERY_RESULT_64_BIT),
      "read pipeline statistics");
  return counts;
}

Buffer Device::makeMappedBuffer(std::size_t size, VkBufferUsageFlags usage) const {
  Buffer buffer = makeBuffer(size, usage, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
  void* mapped = nullptr;
  check(vkMapMemory(handle(), buffer.memory.get(), 0, VK_WHOLE_SIZE, 0, &mapped), "map a buffer");
  buffer.mapped = {static_cast<std::byte*>(mapped), size};
  return buffer;
}

Buffer Device::makeFilledBuffer(std::span<const std::byte> bytes, VkBufferUsageFlags usage) const {
  const Buffer staging = makeMappedBuffer(bytes.size(), VK_BUFFER_USAGE_TRANSFER_SRC_BIT);
  std::ranges::copy(bytes, staging.mapped.begin());
  Buffer buffer =
      makeBuffer(bytes.size(), usage | VK_BUFFER_USAGE_TRANSFER_DST_BIT, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
  const VkBufferCopy region{.size = bytes.size()};
  run([&](VkCommandBuffer commands) {
    vkCmdCopyBuffer(commands, staging.handle.get(), buffer.handle.get(), 1, &region);
  });
  return buffer;
}

Image Device::makeImage(VkExtent2D size, VkFormat format, VkImageUsageFlags usage, std::uint32_t levels,
                        VkSampleCountFlagBits samples) const {
  const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                               .imageType = VK_IMAGE_TYPE_2D,
                               .format = format,
                               .extent = {size.width, size.height, 1},
                               .mipLevels = levels,
                               .arrayLayers = 1,
                               .samples = samples,
                               .usage = usage};
  Image image{.handle = create(handle(), vkCreateImage, vkDestroyImage, info, "create an image")};
  VkMemoryRequirements requirements{};
  vkGetImageMemoryRequirements(handle(), image.handle.get(), &requirements);
  image.memory = allocate(requirements, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
  check(vkBindImageMemory(handle(), image.handle.get(), image.memory.get(), 0), "bind an image");

  const bool is_depth = (usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT) != 0;
  const VkImageSubresourceRange whole{is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT, 0, levels, 0,
                                      1};
  const VkImageViewCreateInfo view{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                   .image = image.handle.get(),
                                   .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                   .format = format,
                                   .subresourceRange = whole};
  image.view = create(handle(), vkCreateImageView, vkDestroyImageView, view, "create an image view");
  const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                     .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                     .image = image.handle.get(),
                                     .subresourceRange = whole};
  run([&](VkCommandBuffer commands) {
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr,
                         0, nullptr, 1, &barrier);
  });
  return image;
}

Buffer Device::makeBuffer(std::size_t size, VkBufferUsageFlags usage, VkMemoryPropertyFlags needed) const {
  const VkBufferCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = std::max<std::size_t>(size, 4), .usage = usage};
  Buffer buffer{.handle = create(handle(), vkCreateBuffer, vkDestroyBuffer, info, "create a buffer")};
  VkMemoryRequirements requirements{};
  vkGetBufferMemoryRequirements(handle(), buffer.handle.get(), &requirements);
  buffer.memory = allocate(requirements, needed);
  check(vkBindBufferMemory(handle(), buffer.handle.get(), buffer.memory.get(), 0), "bind a buffer");
  return buffer;
}

Owned<VkDeviceMemory> Device::allocate(const VkMemoryRequirements& requirements, VkMemoryPropertyFlags needed) const {
  VkPhysicalDeviceMemoryProperties memory{};
  vkGetPhysicalDeviceMemoryProperties(vulkan_.physical_device, &memory);
  const bool mapped = (needed & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT) != 0;
  for (const VkMemoryPropertyFlags flags : {mapped ? needed | VK_MEMORY_PROPERTY_HOST_CACHED_BIT : needed, needed}) {
    for (std::uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
      if ((requirements.memoryTypeBits >> type & 1U) == 0 ||
          (memory.memoryTypes[type].propertyFlags & flags) != flags) {
        continue;
      }
      const VkMemoryAllocateInfo info{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                      .allocationSize = requirements.size,
                                      .memoryTypeIndex = type};
      return create(handle(), vkAllocateMemory, vkFreeMemory, info, "allocate memory");
    }
  }
  throw Failure("the device has no suitable type of memory");
}

}  // namespace app
