#pragma once

#include <algorithm>
#include <cstdint>
#include <exception>
#include <optional>
#include <span>

#include "render/assets.h"
#include "render/feedback/feedback.h"
#include "render/module.h"
#include "render/textures/textures.h"
#include "render/views/views.h"

namespace myr::render {

/// Begins frames and completes them: it takes the scene's changes and the pages that have arrived to the GPU, and what
/// the GPU reports to the modules, the views and streaming. One thread at a time may use it.
class FrameLoop {
 public:
  /// All must outlive the loop. The feedback and the textures are among the modules.
  struct Parts {
    Context* context;
    SharedScene* shared;
    GpuScene* scene;
    std::span<Module* const> modules;
    Feedback* feedback;
    Textures* textures;
    Assets* assets;
    Views* views;
  };

  explicit FrameLoop(const Parts& parts) : parts_(parts), frames_(*parts.context) {}

  /// Records the changes since the last frame, and returns the new frame's number.
  std::uint64_t begin(VkCommandBuffer command_buffer);
  /// The latest frame. Fails unless that is still in flight.
  Frame& current();
  /// The GPU has finished every frame up to this one.
  void complete(std::uint64_t number);

  /// Whether nothing has moved since a completed frame that had all that it could get. Call with the scene locked.
  bool isSettled(const streaming::StreamerStatus& status);
  /// Whether a completed draw still shows all there is to show.
  [[nodiscard]] bool isCurrent(const ViewStats& stats) const {
    return stats.frame > lastMoved() && stats.uploads_seen == uploads_seen_ && !stats.is_converging;
  }
  [[nodiscard]] const UpdateTimes& times() const { return times_; }

 private:
  void prepare(Frame& frame);
  void record(VkCommandBuffer command_buffer, Frame& frame);
  void readBack(const Frame& frame);
  /// Of the latest frame in which anything moved.
  [[nodiscard]] std::uint64_t lastMoved() const { return std::max(last_moved_, frames_.lastMoved()); }

  Parts parts_;
  FramesInFlight frames_;
  std::optional<streaming::Upload> waiting_upload_;  ///< For a frame that has yet to begin.
  std::shared_ptr<const streaming::TileUpload> waiting_tiles_;
  std::uint64_t uploads_seen_ = 0;
  std::uint64_t tile_uploads_seen_ = 0;
  std::uint64_t scene_version_ = 0;
  bool is_converging_ = false;    ///< As the latest complete frame was.
  std::uint64_t last_moved_ = 0;  ///< Among the frames that are complete.
  UpdateTimes times_;
  std::exception_ptr failure_;  ///< From which it cannot go on.
};

}  // namespace myr::render
