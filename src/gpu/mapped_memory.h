#pragma once

#include <list>
#include <map>
#include <memory_resource>
#include <mutex>

#include "gpu/buffer.h"

namespace myr::gpu {

/// Gives containers memory that shaders can read by address: a buffer for each allocation. Those are slow to make and
/// to free, so a few are kept for reuse. Any thread may use it.
class MappedMemory : public std::pmr::memory_resource {
 public:
  /// `device` must outlive this, and `name` must be a literal.
  MappedMemory(const Device& device, const char* name) : device_(&device), name_(name) {}

  /// Of the start of an allocation; 0 for null.
  VkDeviceAddress addressOf(const void* allocation);
  /// The buffer that starts with an allocation.
  VkBuffer bufferOf(const void* allocation);

 private:
  void* do_allocate(std::size_t bytes, std::size_t alignment) override;
  void do_deallocate(void* allocation, std::size_t bytes, std::size_t alignment) override;
  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  const Device* device_;
  const char* name_;
  std::mutex mutex_;
  std::list<Buffer> buffers_;  ///< This and the next are lists, so that freeing never allocates.
  std::list<Buffer> spare_;
  std::map<const void*, std::list<Buffer>::iterator> lent_;
  std::uint64_t spare_bytes_ = 0;
};

}  // namespace myr::gpu
