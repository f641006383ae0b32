// A host whose every allocation and Vulkan object can be made to fail: a driver that draws nothing, its allocators, and
// this program's operator new. Only the calls of one thread fail.
#pragma once

#include <myriad/device.h>

#include <cstdint>

namespace test {

struct Faults {
  std::int64_t countdown = -1;                      ///< The attempt that finds this at 0 fails.
  bool lasting = false;                             ///< So does every later one.
  VkResult result = VK_ERROR_OUT_OF_DEVICE_MEMORY;  ///< Of a Vulkan call that fails. A lost device spares the heap.
  bool struck = false;
  std::int64_t live = 0;  ///< Allocations and objects.
  std::int64_t pipelines = 0;
  std::int64_t cached_pipelines = 0;  ///< Those that were made with the cache that faultyVulkan gives.
};

/// The calling thread's.
Faults& faults();

/// As Faults::live, for a program whose threads free what others have allocated.
std::int64_t liveOnAllThreads();

/// With `own_memory`, it has a GPU allocator.
MyrVulkan faultyVulkan(MyrTier tier, bool own_memory);

}  // namespace test
