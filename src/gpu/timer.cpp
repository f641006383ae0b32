#include "gpu/timer.h"

#include <array>

namespace myr::gpu {

Timer::Timer(const Device& device) : device_(&device) {
  const VkQueryPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                   .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                   .queryCount = kMaxPasses + 1};
  queries_ =
      device.create(device.vkCreateQueryPool, device.vkDestroyQueryPool, info, VK_OBJECT_TYPE_QUERY_POOL, "timer");
  names_.reserve(kMaxPasses);
}

void Timer::start(VkCommandBuffer commands) {
  names_.clear();
  device_->vkCmdResetQueryPool(commands, queries_.get(), 0, kMaxPasses + 1);
  device_->vkCmdWriteTimestamp2(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, queries_.get(), 0);
}

void Timer::endPass(VkCommandBuffer commands, const char* name) {
  if (names_.size() == kMaxPasses) return;
  names_.push_back(name);
  device_->vkCmdWriteTimestamp2(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, queries_.get(),
                                static_cast<std::uint32_t>(names_.size()));
}

std::vector<PassTime> Timer::read() const {
  std::array<std::uint64_t, kMaxPasses + 1> ticks{};
  const VkResult result =
      device_->vkGetQueryPoolResults(device_->handle, queries_.get(), 0, static_cast<std::uint32_t>(names_.size() + 1),
                                     sizeof ticks, ticks.data(), sizeof ticks[0], VK_QUERY_RESULT_64_BIT);
  check(result, "timer");
  std::vector<PassTime> times;
  const double tick_ms = double{device_->properties.limits.timestampPeriod} * 1.0e-6;
  for (std::size_t i = 0; i < names_.size() && result == VK_SUCCESS; ++i) {
    times.push_back(
        {names_[i], ticks[i + 1] > ticks[i] ? static_cast<double>(ticks[i + 1] - ticks[i]) * tick_ms : 0.0});
  }
  return times;
}

}  // namespace myr::gpu
