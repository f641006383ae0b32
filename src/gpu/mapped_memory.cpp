#include "gpu/mapped_memory.h"

namespace myr::gpu {

VkDeviceAddress MappedMemory::addressOf(const void* allocation) {
  const std::scoped_lock lock(mutex_);
  return allocation == nullptr ? 0 : buffers_.at(allocation).address();
}

// Mapped memory is aligned to at least 64 bytes. It is cached, because a container reads it back as it grows.
void* MappedMemory::do_allocate(std::size_t bytes, std::size_t /*alignment*/) {
  Buffer buffer(*device_, bytes, Memory::kReadback, name_);
  void* allocation = buffer.mapped().data();
  const std::scoped_lock lock(mutex_);
  buffers_.emplace(allocation, std::move(buffer));
  return allocation;
}

void MappedMemory::do_deallocate(void* allocation, std::size_t /*bytes*/, std::size_t /*alignment*/) {
  const std::scoped_lock lock(mutex_);
  buffers_.erase(allocation);
}

}  // namespace myr::gpu
