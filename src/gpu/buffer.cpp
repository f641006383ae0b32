// Each buffer has an allocation of its own: there are few, most are large, and the pool is divided up on the CPU.
#include "gpu/buffer.h"

#include "core/error.h"

namespace myr::gpu {
namespace {

std::uint32_t chooseMemoryType(const Device& device, std::uint32_t allowed, Memory memory) {
  constexpr VkMemoryPropertyFlags kMapped = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  const VkMemoryPropertyFlags needed =
      memory == Memory::kDevice ? VkFlags{VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT} : kMapped;
  const VkMemoryPropertyFlags liked = memory == Memory::kReadback ? VkFlags{VK_MEMORY_PROPERTY_HOST_CACHED_BIT} : 0;
  for (const VkMemoryPropertyFlags flags : {needed | liked, needed}) {
    for (std::uint32_t type = 0; type < device.memory.memoryTypeCount; ++type) {
      if ((allowed >> type & 1U) != 0 && (device.memory.memoryTypes[type].propertyFlags & flags) == flags) return type;
    }
  }
  fail(ErrorCode::kUnsupported, "the device has no suitable type of memory");
}

}  // namespace

Buffer::Buffer(const Device& device, std::uint64_t size, Memory memory, const char* name) : size_(size) {
  const VkBufferCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
      .size = size,
      .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
               VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
               VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT,
  };
  buffer_ = device.create(device.vkCreateBuffer, device.vkDestroyBuffer, info, VK_OBJECT_TYPE_BUFFER, name);

  VkMemoryRequirements requirements{};
  device.vkGetBufferMemoryRequirements(device.handle, handle(), &requirements);
  const VkMemoryAllocateFlagsInfo flags{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                        .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  const VkMemoryAllocateInfo allocation{
      .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
      .pNext = &flags,
      .allocationSize = requirements.size,
      .memoryTypeIndex = chooseMemoryType(device, requirements.memoryTypeBits, memory)};
  memory_ = device.create(device.vkAllocateMemory, device.vkFreeMemory, allocation, VK_OBJECT_TYPE_DEVICE_MEMORY, name);
  check(device.vkBindBufferMemory(device.handle, handle(), memory_.get(), 0), name);

  const VkBufferDeviceAddressInfo address_info{.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                               .buffer = handle()};
  address_ = device.vkGetBufferDeviceAddress(device.handle, &address_info);
  if (memory != Memory::kDevice) check(device.vkMapMemory(device.handle, memory_.get(), 0, size, 0, &mapped_), name);
}

}  // namespace myr::gpu
