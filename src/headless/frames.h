#pragma once

#include <myriad/handles.hpp>

#include <exception>

#include "headless/device.h"

namespace myr::headless {

/// What each frame of a run holds. The functions may be empty.
struct FramePlan {
  std::span<const MyrDrawDesc> draws;
  std::function<void()> on_start;  ///< It may throw, which ends the run between two frames.
  std::function<void(VkCommandBuffer)> before;
  std::function<void(VkCommandBuffer)> after;
};

/// Owns a renderer, and runs its frames one at a time. One thread at a time may call it.
class FrameRunner {
 public:
  /// `device` must outlive this.
  FrameRunner(Device& device, MyrRendererDesc desc);
  FrameRunner(FrameRunner&&) = delete;

  [[nodiscard]] Device& device() const { return *device_; }
  [[nodiscard]] MyrRenderer* renderer() const { return renderer_.get(); }

  /// Each adds its frames and its time to `stats`.
  void runOne(const FramePlan& plan, MyrRunStats& stats);
  void settle(const FramePlan& plan, MyrRunStats& stats);
  /// As `settle`, but returns true after one frame if that lacked nothing. Streaming is then not waited for, so what it
  /// says may be of earlier frames.
  bool complete(const FramePlan& plan, MyrRunStats& stats);

  /// The largest that the draws' views have had in the last frame.
  [[nodiscard]] float achievedError(std::span<const MyrDrawDesc> draws) const;
  [[nodiscard]] bool isSettled() const;
  /// Whether more frames would change none of the draws' views.
  [[nodiscard]] bool areSettled(std::span<const MyrDrawDesc> draws) const;
  /// Whether they surely had all that they asked for, in the last frame.
  [[nodiscard]] bool lackNothing(std::span<const MyrDrawDesc> draws) const;
  /// Whether any texture is blurrier than it should be.
  [[nodiscard]] bool lacksTiles() const;
  /// Fails with the first thing that could not be loaded since the last call.
  void checkLoads();

 private:
  static void noteLoadFailure(void* runner, const char* message);
  /// Waits for streaming, and says whether the renderer has then settled.
  bool comesToRest();

  Device* device_;
  MyrLog hosts_log_;
  std::mutex log_mutex_;
  MyrError load_failure_{};
  std::exception_ptr lost_frame_;
  std::uint64_t pages_at_rest_ = 0;  ///< That had been loaded when it last settled.
  myriad::Renderer renderer_;        ///< Last, since its threads write to the log.
};

}  // namespace myr::headless
