#pragma once

#include <cstdint>
#include <memory>

#include "gpu/device.h"

namespace myr::gpu {

/// Some stages, and what they do to memory.
struct Access {
  VkPipelineStageFlags2 stages = 0;
  VkAccessFlags2 kinds = 0;

  constexpr Access operator|(const Access& other) const { return {stages | other.stages, kinds | other.kinds}; }
  bool operator==(const Access&) const = default;
};

/// What Commands remembers of some memory in order to place barriers. It carries over from frame to frame.
struct Tracked {
  Access last_write;
  Access reads;  ///< Since then.

  /// For memory of a frame that the host has waited for, which needs no barrier to be used again.
  void forgetUses() { *this = {}; }
};

enum class Memory : std::uint8_t { kDevice, kMapped };

struct FreeMemory {
  MemoryBlock block;
  void operator()(const Device* device) const;
};

/// Each buffer and image has an allocation of its own: there are few, most are large, and the CPU divides them up.
using Allocation = std::unique_ptr<const Device, FreeMemory>;

Allocation allocate(const Device& device, MemoryRequest request, Memory memory);
inline const MemoryBlock& blockOf(const Allocation& allocation) { return allocation.get_deleter().block; }

}  // namespace myr::gpu
