#include "host/device.h"

#include <algorithm>
#include <exception>

#include "common/build_cache.h"
#include "common/terminal.h"

namespace app {
namespace {

VkBool32 offersStatistics(VkPhysicalDevice physical) {
  VkPhysicalDeviceFeatures features{};
  vkGetPhysicalDeviceFeatures(physical, &features);
  return features.pipelineStatisticsQuery;
}

myriad::Device openDevice(MyrDeviceDesc desc) {
  const std::string cache = cacheFolder();
  desc.struct_size = sizeof desc;
  desc.cache_folder = cache.c_str();
  MyrDevice* device = nullptr;
  MyrError error{};
  const MyrResult result = myrCreateDevice(&desc, &device, &error);
  if (result == MYR_SUCCESS) return myriad::Device(device);
  throw Failure("{}{}", static_cast<const char*>(error.message),
                result == MYR_ERROR_INVALID_ARGUMENT ? " (see `myriad devices`)" : "");
}

}  // namespace

MyrLog ValidationLog::log() {
  const auto write = [](void* self, const char* message) {
    ++static_cast<ValidationLog*>(self)->complaints_;
    say(message);
  };
  return {write, this};
}

void ValidationLog::check() const {
  if (complaints_ > 0) throw Failure("the validation layers had {} complaints", complaints_.load());
}

Device::Device(MyrDeviceDesc desc)
    : device_(openDevice(desc)),
      handles_(get<MyrDeviceHandles>(myrGetDeviceHandles, owner())),
      vulkan_(*handles_.vulkan) {
  vkGetPhysicalDeviceProperties(vulkan_.physical_device, &properties_);
}

void Device::run(const std::function<void(VkCommandBuffer)>& record) const {
  std::exception_ptr failure;
  auto recordAll = [&](VkCommandBuffer commands) {
    try {
      beginCounting(commands);
      record(commands);
      endCounting(commands);
    } catch (...) {
      failure = std::current_exception();
    }
    return !failure;
  };
  const auto pass = [](void* user, VkCommandBuffer commands) {
    return (*static_cast<decltype(recordAll)*>(user))(commands);
  };
  try {
    call(myrRunCommands, owner(), pass, &recordAll);
  } catch (const Failure&) {
    std::rethrow_exception(failure ? failure : std::current_exception());
  }
}

MyrRunStats Device::runFrames(MyrHeadless* headless, const MyrDrawDesc* draw, bool until_settled) const {
  const Device* self = this;
  const MyrFramesDesc desc{
      .struct_size = sizeof desc,
      .until_settled = until_settled,
      .draw = draw,
      .before = [](void* user,
                   VkCommandBuffer commands) { (*static_cast<const Device**>(user))->beginCounting(commands); },
      .after = [](void* user,
                  VkCommandBuffer commands) { (*static_cast<const Device**>(user))->endCounting(commands); },
      .user = static_cast<void*>(&self)};
  return get<MyrRunStats>(myrRunFrames, headless, &desc);
}

void Device::beginCounting(VkCommandBuffer commands) const {
  if (!statistics_) return;
  vkCmdResetQueryPool(commands, statistics_.get(), 0, 1);
  vkCmdBeginQuery(commands, statistics_.get(), 0, 0);
}

void Device::endCounting(VkCommandBuffer commands) const {
  if (statistics_) vkCmdEndQuery(commands, statistics_.get(), 0);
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
