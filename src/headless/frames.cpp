#include "headless/frames.h"

#include <algorithm>
#include <chrono>
#include <string_view>

#include "api/boundary.h"
#include "api/calls.h"

namespace myr::headless {
namespace {

/// Enough to fill any budget many times over.
constexpr std::uint32_t kMostFramesToSettle = 4096;
/// Nobody is watching, so a slow disk is worth the wait.
constexpr std::uint32_t kReadTimeoutMs = 30'000;

template <typename Work>
double timeMs(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

FrameRunner::FrameRunner(Device& device, MyrRendererDesc desc) : device_(&device), hosts_log_(desc.errors) {
  desc.struct_size = sizeof desc;
  desc.vulkan = api::orDefault(desc.vulkan, &device.vulkan());
  checkArgument(api::readStruct(desc.vulkan, "vulkan").device == device.vulkan().device,
                "renderer->vulkan names another device");
  desc.read_timeout_ms = api::orDefault(desc.read_timeout_ms, kReadTimeoutMs);
  desc.errors = {noteLoadFailure, this};
  renderer_.reset(api::get<MyrRenderer*>(myrCreateRenderer, &desc));
}

void FrameRunner::noteLoadFailure(void* runner, const char* message) {
  FrameRunner& self = *static_cast<FrameRunner*>(runner);
  if (self.hosts_log_.write != nullptr) self.hosts_log_.write(self.hosts_log_.user, message);
  const std::scoped_lock lock(self.log_mutex_);
  MyrError& first = self.load_failure_;
  if (std::exchange(first.code, MYR_ERROR_IO) == MYR_SUCCESS) {
    std::string_view(message).copy(first.message, sizeof first.message - 1);
  }
}

void FrameRunner::checkLoads() {
  const std::scoped_lock lock(log_mutex_);
  const MyrError failure = std::exchange(load_failure_, {});
  api::checkResult(failure.code, failure);
}

void FrameRunner::runOne(const FramePlan& plan, MyrRunStats& stats) {
  if (lost_frame_) std::rethrow_exception(lost_frame_);
  if (plan.on_start) plan.on_start();

  // The renderer counts on all that it has recorded, so a frame is submitted even if one of its draws is refused.
  bool has_begun = false;
  std::uint64_t frame = 0;
  MyrResult result = MYR_SUCCESS;
  MyrError error;
  try {
    device_->run([&](VkCommandBuffer commands) {
      has_begun = true;
      if (plan.before) plan.before(commands);
      stats.cpu_ms += timeMs([&] {
        result = myrBeginFrame(renderer(), commands, &frame, &error);
        for (const MyrDrawDesc& draw : plan.draws) {
          if (result == MYR_SUCCESS) result = myrDrawView(renderer(), commands, &draw, &error);
        }
      });
      if (plan.after) plan.after(commands);
    });
  } catch (...) {
    if (has_begun) lost_frame_ = std::current_exception();
    throw;
  }
  if (frame != 0) stats.cpu_ms += timeMs([&] { api::call(myrCompleteFrame, renderer(), frame); });
  api::checkResult(result, error);
  ++stats.frames;
}

void FrameRunner::settle(const FramePlan& plan, MyrRunStats& stats) {
  api::call(myrWaitForStreaming, renderer());
  for (std::uint32_t i = 0; i < kMostFramesToSettle; ++i) {
    runOne(plan, stats);
    if (comesToRest()) return;
  }
}

bool FrameRunner::complete(const FramePlan& plan, MyrRunStats& stats) {
  runOne(plan, stats);
  if (lackNothing(plan.draws)) return true;
  if (!comesToRest()) settle(plan, stats);
  return false;
}

bool FrameRunner::comesToRest() {
  api::call(myrWaitForStreaming, renderer());
  const auto scene = api::get<MyrRendererStats>(myrGetRendererStats, renderer());
  if (scene.settled) pages_at_rest_ = scene.pages_loaded;
  return scene.settled;
}

bool FrameRunner::lackNothing(std::span<const MyrDrawDesc> draws) const {
  const auto scene = api::get<MyrRendererStats>(myrGetRendererStats, renderer());
  // A view also counts as settled if the renderer does, which may be old news until streaming has seen the frame. And
  // no view asks for the impostors of a new asset, which follow its first page.
  return !scene.settled && scene.pages_loaded == pages_at_rest_ && areSettled(draws);
}

bool FrameRunner::areSettled(std::span<const MyrDrawDesc> draws) const {
  return std::ranges::all_of(draws, [&](const MyrDrawDesc& draw) {
    return api::get<MyrViewStats>(myrGetViewStats, renderer(), draw.view).settled;
  });
}

float FrameRunner::achievedError(std::span<const MyrDrawDesc> draws) const {
  float most = 0.0F;
  for (const MyrDrawDesc& draw : draws) {
    most = std::max(most, api::get<MyrViewStats>(myrGetViewStats, renderer(), draw.view).achieved_pixel_error);
  }
  return most;
}

bool FrameRunner::isSettled() const { return api::get<MyrRendererStats>(myrGetRendererStats, renderer()).settled; }

bool FrameRunner::lacksTiles() const {
  return api::get<MyrRendererStats>(myrGetRendererStats, renderer()).texture_levels_short > 0;
}

}  // namespace myr::headless
