#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "render/frames_in_flight.h"
#include "render/views/visibility_buffer.h"

namespace myr::render {

/// The shadow maps of the scene's lights. They do not depend on any camera, so all views share them, and they last from
/// frame to frame. The GPU finds which are stale; this decides only whether any could be.
class LightMaps {
 public:
  /// Maps that one traversal draws.
  struct Run {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };

  /// `device` must outlive this.
  LightMaps(const gpu::Device& device, std::uint64_t budget_bytes) : device_(&device), budget_bytes_(budget_bytes) {}

  /// Makes room for the frame's lights. Returns the traversals that its maps need, unless it has had them.
  std::vector<Run> plan(Frame& frame, bool is_restless);
  /// Comes before those traversals, and writes what has changed of the lights. `barriers` is what their views go by.
  void begin(gpu::Commands& commands, const Frame& frame, gpu::Tracked& barriers, gpu::Tracked& scratch);
  /// Fills in what a traversal needs to draw a run.
  void describe(const Run& run, const Frame& frame, layout::DrawConstants& constants) const;
  /// What a view is shaded with.
  [[nodiscard]] layout::LightMaps forShading() const;
  /// Of a run that the GPU has finished. Returns true if it had too little room, and so will be drawn again.
  bool readBack(const Frame& frame, const Run& run, const layout::Totals& totals);

  /// Whether they had all the detail that they wanted, as far as the GPU has said by the end of this frame.
  [[nodiscard]] bool areComplete(const Frame& frame) const {
    return !frame.casting_lights || unfinished_frame_ < frame.number;
  }
  [[nodiscard]] VisibilityBuffer* maps() { return maps_ ? &*maps_ : nullptr; }
  [[nodiscard]] std::span<const layout::View> viewsOf(const Run& run) const {
    return std::span(views_).subspan(run.first, run.count);
  }
  [[nodiscard]] std::uint64_t bytes() const {
    return (maps_ ? maps_->bytes() : 0) + gpu_views_.size() + states_.size();
  }

 private:
  void place(Frame& frame);
  void makeRoom(Frame& frame, std::uint32_t count);

  const gpu::Device* device_;
  std::uint64_t budget_bytes_;
  CastingLights lights_;
  std::vector<layout::View> views_;
  std::vector<std::uint32_t> hashes_on_device_;  ///< Of each of the views there.
  std::optional<VisibilityBuffer> maps_;
  gpu::Buffer gpu_views_;
  gpu::Buffer states_;
  bool must_forget_ = false;  ///< What the maps hold.
  std::uint32_t most_at_once_ = 0;
  std::uint32_t most_that_fit_ = 1;  ///< By the runs of one frame that have been read.

  std::uint64_t drawn_frame_ = 0;  ///< The latest that ran any traversal, and what it saw.
  std::uint64_t drawn_version_ = 0;
  std::uint64_t drawn_tile_uploads_ = 0;
  std::uint32_t stale_traits_ = 0;
  std::uint64_t changed_frame_ = 0;     ///< The latest of those in which anything had changed.
  std::uint64_t read_frame_ = 0;        ///< The latest of those that is complete.
  std::uint64_t unfinished_frame_ = 0;  ///< The latest of those in which a map lacked detail.
};

}  // namespace myr::render
