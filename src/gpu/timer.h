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
  static constexpr std::uint32_t kMaxPasses = 23;

  explicit Timer(const Device& device);

  void start(VkCommandBuffer commands);
  /// `name` must be a literal.
  void endPass(VkCommandBuffer commands, const char* name);
  /// Call once the GPU has finished the commands.
  [[nodiscard]] std::vector<PassTime> read() const;

 private:
  const Device* device_;
  Owned<VkQueryPool> queries_;
  std::vector<const char*> names_;
};

}  // namespace myr::gpu
