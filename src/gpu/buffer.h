#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "gpu/device.h"

namespace myr::gpu {

/// Some stages, and what they do to memory.
struct Access {
  VkPipelineStageFlags2 stages = 0;
  VkAccessFlags2 kinds = 0;

  constexpr Access operator|(const Access& other) const { return {stages | other.stages, kinds | other.kinds}; }
  bool operator==(const Access&) const = default;
};

enum class Memory : std::uint8_t { kDevice, kUpload, kReadback };

class Buffer {
 public:
  /// What Commands remembers of a buffer in order to place barriers. It carries over from frame to frame.
  struct History {
    Access write;  ///< The last.
    Access reads;  ///< Since then.
  };

  Buffer() = default;
  Buffer(const Device& device, std::uint64_t size, Memory memory, const char* name);

  [[nodiscard]] VkBuffer handle() const { return buffer_.get(); }
  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] VkDeviceAddress address() const { return address_; }
  /// Coherent; not for Memory::kDevice.
  [[nodiscard]] std::span<std::byte> mapped() const { return {static_cast<std::byte*>(mapped_), size_}; }
  History& history() { return history_; }

 private:
  Owned<VkDeviceMemory> memory_;
  Owned<VkBuffer> buffer_;
  std::uint64_t size_ = 0;
  VkDeviceAddress address_ = 0;
  void* mapped_ = nullptr;
  History history_;
};

}  // namespace myr::gpu
