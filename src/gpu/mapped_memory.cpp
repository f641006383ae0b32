#include "gpu/mapped_memory.h"

#include <algorithm>
#include <bit>

namespace myr::gpu {
namespace {

constexpr std::size_t kLeastBytes = std::size_t{64} << 10U;
constexpr std::size_t kMostSpareBytes = std::size_t{32} << 20U;
constexpr std::size_t kMostSparesOfASize = 2;
/// A frame may take many as small as this, one for each band of a texture.
constexpr std::size_t kSmallBytes = std::size_t{1} << 20U;

}  // namespace

VkDeviceAddress MappedMemory::addressOf(const void* allocation) {
  const std::scoped_lock lock(mutex_);
  return allocation == nullptr ? 0 : buffers_.at(allocation).address();
}

VkBuffer MappedMemory::bufferOf(const void* allocation) {
  const std::scoped_lock lock(mutex_);
  return buffers_.at(allocation).handle();
}

// Mapped memory is aligned to at least 64 bytes. It is cached, because a container reads it back as it grows.
void* MappedMemory::do_allocate(std::size_t bytes, std::size_t /*alignment*/) {
  const std::size_t size = std::bit_ceil(std::max(bytes, kLeastBytes));
  std::unique_lock lock(mutex_);
  auto spare = spare_.extract(size);
  spare_bytes_ -= spare.empty() ? 0 : size;
  lock.unlock();
  Buffer buffer = spare.empty() ? Buffer(*device_, size, Memory::kReadback, name_) : std::move(spare.mapped());
  void* allocation = buffer.mapped().data();
  lock.lock();
  buffers_.emplace(allocation, std::move(buffer));
  return allocation;
}

void MappedMemory::do_deallocate(void* allocation, std::size_t /*bytes*/, std::size_t /*alignment*/) {
  Buffer buffer;  // freed after the lock is
  const std::scoped_lock lock(mutex_);
  buffer = std::move(buffers_.extract(allocation).mapped());
  const std::uint64_t size = buffer.size();
  if (spare_bytes_ + size > kMostSpareBytes || (size > kSmallBytes && spare_.count(size) == kMostSparesOfASize)) return;
  spare_bytes_ += size;
  spare_.emplace(size, std::move(buffer));
}

}  // namespace myr::gpu
