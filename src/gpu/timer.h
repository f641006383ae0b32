#pragma once

#include <cstdint>
#include <vector>

#include "gpu/device.h"

namespace myr::gpu {

struct PassTime {
  const char* name = nullptr;
  double milliseconds = 0.0;
};

/// Times passes that follow each other: each runs from the end of the one before, so together they miss nothing.
class Timer {
 public:
  /// Passes past `capacity` are not timed.
  Timer(const Device& device, std::uint32_t capacity);

  [[nodiscard]] std::uint32_t capacity() const { return capacity_; }

  void start(VkCommandBuffer commands);
  /// `name` must be a literal.
  void endPass(VkCommandBuffer commands, const char* name);
  /// Call once the GPU has finished the commands. Passes of one name are added up.
  [[nodiscard]] std::vector<PassTime> read() const;

 private:
  const Device* device_;
  std::uint32_t capacity_;
  Owned<VkQueryPool> queries_;
  std::vector<const char*> names_;
};

}  // namespace myr::gpu
