#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "gpu/memory.h"

namespace myr::gpu {

class Buffer : public Tracked {
 public:
  Buffer() = default;
  Buffer(const Device& device, std::uint64_t size, Memory memory, const char* name);

  [[nodiscard]] VkBuffer handle() const { return buffer_.get(); }
  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] VkDeviceAddress address() const { return address_; }
  /// Coherent; not for Memory::kDevice.
  [[nodiscard]] std::span<std::byte> mapped() const {
    return {static_cast<std::byte*>(blockOf(memory_).mapped), size_};
  }

 private:
  Allocation memory_;
  Owned<VkBuffer> buffer_;
  std::uint64_t size_ = 0;
  VkDeviceAddress address_ = 0;
};

}  // namespace myr::gpu
