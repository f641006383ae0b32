#include "gpu/buffer.h"

namespace myr::gpu {

Buffer::Buffer(const Device& device, std::uint64_t size, Memory memory, const char* name) : size_(size) {
  Device::checkLimit(name, size, "bytes", device.max_buffer, "maxBufferSize");
  const VkBufferCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
      .size = size,
      .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
               VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
               VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT |
               VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT,
  };
  buffer_ = device.create(device.vkCreateBuffer, device.vkDestroyBuffer, info, VK_OBJECT_TYPE_BUFFER, name);

  VkMemoryRequirements requirements{};
  device.vkGetBufferMemoryRequirements(device.handle, handle(), &requirements);
  memory_ = allocate(device, {.requirements = requirements, .name = name}, memory);
  check(device.vkBindBufferMemory(device.handle, handle(), blockOf(memory_).memory, blockOf(memory_).offset), name);

  const VkBufferDeviceAddressInfo address_info{.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                               .buffer = handle()};
  address_ = device.vkGetBufferDeviceAddress(device.handle, &address_info);
}

}  // namespace myr::gpu
