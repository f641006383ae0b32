#pragma once

#include <vulkan/vulkan_core.h>

#include <memory_resource>
#include <new>

namespace myr::gpu {

/// Gives containers system memory from the host's callbacks, or without any, from the C++ heap.
class HostHeap : public std::pmr::memory_resource {
 public:
  /// `callbacks` may be null, and must outlive this.
  explicit HostHeap(const VkAllocationCallbacks* callbacks) : callbacks_(callbacks) {}

 private:
  void* do_allocate(std::size_t bytes, std::size_t alignment) override {
    if (callbacks_ == nullptr) return std::pmr::new_delete_resource()->allocate(bytes, alignment);
    void* memory =
        callbacks_->pfnAllocation(callbacks_->pUserData, bytes, alignment, VK_SYSTEM_ALLOCATION_SCOPE_OBJECT);
    if (memory == nullptr) throw std::bad_alloc();
    return memory;
  }

  void do_deallocate(void* memory, std::size_t bytes, std::size_t alignment) override {
    if (callbacks_ == nullptr) {
      std::pmr::new_delete_resource()->deallocate(memory, bytes, alignment);
    } else {
      callbacks_->pfnFree(callbacks_->pUserData, memory);
    }
  }

  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  const VkAllocationCallbacks* callbacks_;
};

}  // namespace myr::gpu
