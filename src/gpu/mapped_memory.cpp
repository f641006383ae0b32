#include "gpu/mapped_memory.h"

#include <algorithm>
#include <bit>

namespace myr::gpu {
namespace {

constexpr std::size_t kLeastBytes = std::size_t{64} << 10U;
/// Enough for every size that an upload grows through, since freeing one can take the frame's thread milliseconds.
constexpr std::size_t kMostSpareBytes = std::size_t{64} << 20U;
constexpr std::ptrdiff_t kMostSparesOfASize = 2;
/// A frame may take several as small as this.
constexpr std::size_t kSmallBytes = std::size_t{1} << 20U;

}  // namespace

VkDeviceAddress MappedMemory::addressOf(const void* allocation) {
  const std::scoped_lock lock(mutex_);
  return allocation == nullptr ? 0 : lent_.at(allocation)->address();
}

VkBuffer MappedMemory::bufferOf(const void* allocation) {
  const std::scoped_lock lock(mutex_);
  return lent_.at(allocation)->handle();
}

// Mapped memory is aligned to at least 64 bytes. It is cached, because a container reads it back as it grows.
void* MappedMemory::do_allocate(std::size_t bytes, std::size_t /*alignment*/) {
  const std::size_t size = std::bit_ceil(std::max(bytes, kLeastBytes));
  std::unique_lock lock(mutex_);
  if (const auto spare = std::ranges::find(spare_, size, &Buffer::size); spare != spare_.end()) {
    void* allocation = spare->mapped().data();
    lent_.emplace(allocation, spare);
    spare_bytes_ -= size;
    buffers_.splice(buffers_.end(), spare_, spare);
    return allocation;
  }
  lock.unlock();
  std::list<Buffer> made;
  void* allocation = made.emplace_back(*device_, size, Memory::kMapped, name_).mapped().data();
  lock.lock();
  lent_.emplace(allocation, made.begin());
  buffers_.splice(buffers_.end(), made);
  return allocation;
}

void MappedMemory::do_deallocate(void* allocation, std::size_t /*bytes*/, std::size_t /*alignment*/) {
  std::list<Buffer> ended;  // freed after the lock is
  const std::scoped_lock lock(mutex_);
  ended.splice(ended.end(), buffers_, lent_.extract(allocation).mapped());
  const std::uint64_t size = ended.front().size();
  if (size > kSmallBytes && std::ranges::count(spare_, size, &Buffer::size) == kMostSparesOfASize) return;
  spare_bytes_ += size;
  spare_.splice(spare_.begin(), ended);
  while (spare_bytes_ > kMostSpareBytes) {
    spare_bytes_ -= spare_.back().size();
    ended.splice(ended.end(), spare_, std::prev(spare_.end()));
  }
}

}  // namespace myr::gpu
