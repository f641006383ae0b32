#include "gpu/memory.h"

#include "core/error.h"

namespace myr::gpu {
namespace {

std::uint32_t chooseMemoryType(const Device& device, std::uint32_t allowed, Memory memory) {
  constexpr VkMemoryPropertyFlags kOnHost = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  const VkMemoryPropertyFlags needed =
      memory == Memory::kDevice ? VkFlags{VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT} : kOnHost;
  const VkMemoryPropertyFlags liked = memory == Memory::kMapped ? VkFlags{VK_MEMORY_PROPERTY_HOST_CACHED_BIT} : 0;
  for (const VkMemoryPropertyFlags flags : {needed | liked, needed}) {
    for (std::uint32_t type = 0; type < device.memory.memoryTypeCount; ++type) {
      if ((allowed >> type & 1U) != 0 && (device.memory.memoryTypes[type].propertyFlags & flags) == flags) return type;
    }
  }
  fail(ErrorCode::kUnsupported, "the device has no suitable type of memory");
}

}  // namespace

void FreeMemory::operator()(const Device* device) const {
  if (device->host.gpu_allocator.allocate) {
    device->host.gpu_allocator.free(block);
  } else {
    device->vkFreeMemory(device->handle, block.memory, device->callbacks);
  }
}

Allocation allocate(const Device& device, MemoryRequest request, Memory memory) {
  Device::checkLimit(request.name, request.requirements.size, "bytes", device.max_allocation,
                     "maxMemoryAllocationSize");
  request.type = chooseMemoryType(device, request.requirements.memoryTypeBits, memory);
  request.is_mapped = memory != Memory::kDevice;
  if (device.host.gpu_allocator.allocate) return {&device, {device.host.gpu_allocator.allocate(request)}};

  const VkMemoryAllocateFlagsInfo flags{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                        .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  const VkMemoryAllocateInfo info{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                  .pNext = &flags,
                                  .allocationSize = request.requirements.size,
                                  .memoryTypeIndex = request.type};
  VkDeviceMemory made = VK_NULL_HANDLE;
  check(device.vkAllocateMemory(device.handle, &info, device.callbacks, &made), request.name);
  Allocation allocation(&device, {{made}});
  device.setName(VK_OBJECT_TYPE_DEVICE_MEMORY, reinterpret_cast<std::uint64_t>(made), request.name);
  if (request.is_mapped) {
    check(device.vkMapMemory(device.handle, made, 0, VK_WHOLE_SIZE, 0, &allocation.get_deleter().block.mapped),
          request.name);
  }
  return allocation;
}

}  // namespace myr::gpu
