#include "gpu/timer.h"

#include <algorithm>
#include <string_view>

namespace myr::gpu {

Timer::Timer(const Device& device, std::uint32_t capacity) : device_(&device), capacity_(capacity) {
  const VkQueryPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                   .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                   .queryCount = capacity_ + 1};
  queries_ =
      device.create(device.vkCreateQueryPool, device.vkDestroyQueryPool, info, VK_OBJECT_TYPE_QUERY_POOL, "timer");
  names_.reserve(capacity_);
}

void Timer::start(VkCommandBuffer commands) {
  names_.clear();
  device_->vkCmdResetQueryPool(commands, queries_.get(), 0, capacity_ + 1);
  device_->vkCmdWriteTimestamp2(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, queries_.get(), 0);
}

void Timer::endPass(VkCommandBuffer commands, const char* name) {
  if (names_.size() == capacity_) return;
  names_.push_back(name);
  device_->vkCmdWriteTimestamp2(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, queries_.get(),
                                static_cast<std::uint32_t>(names_.size()));
}

std::vector<PassTime> Timer::read() const {
  std::vector<std::uint64_t> ticks(names_.size() + 1);
  const VkResult result = device_->vkGetQueryPoolResults(
      device_->handle, queries_.get(), 0, static_cast<std::uint32_t>(names_.size() + 1), ticks.size() * sizeof ticks[0],
      ticks.data(), sizeof ticks[0], VK_QUERY_RESULT_64_BIT);
  check(result, "timer");
  std::vector<PassTime> times;
  const double tick_ms = double{device_->properties.limits.timestampPeriod} * 1.0e-6;
  for (std::size_t i = 0; i < names_.size() && result == VK_SUCCESS; ++i) {
    auto pass = std::ranges::find(times, std::string_view(names_[i]),
                                  [](const PassTime& one) { return std::string_view(one.name); });
    if (pass == times.end()) pass = times.insert(pass, {names_[i]});
    pass->milliseconds += ticks[i + 1] > ticks[i] ? static_cast<double>(ticks[i + 1] - ticks[i]) * tick_ms : 0.0;
  }
  return times;
}

}  // namespace myr::gpu
