#include "gpu/memory.h"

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

Owned<VkDeviceMemory> allocate(const Device& device, const VkMemoryRequirements& requirements, Memory memory,
                               const char* name) {
  const VkMemoryAllocateFlagsInfo flags{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                        .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  const VkMemoryAllocateInfo info{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                  .pNext = &flags,
                                  .allocationSize = requirements.size,
                                  .memoryTypeIndex = chooseMemoryType(device, requirements.memoryTypeBits, memory)};
  return device.create(device.vkAllocateMemory, device.vkFreeMemory, info, VK_OBJECT_TYPE_DEVICE_MEMORY, name);
}

}  // namespace myr::gpu
