#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <utility>

#include "core/slot_map.h"
#include "render/pass_cache.h"
#include "render/views/draw.h"

namespace myr::render {

/// The host's views and batches by id, and their draws in flight. One thread at a time may use it, but for `make`.
class Views {
 public:
  /// All must outlive this.
  Views(Context& context, GpuScene& scene, PassCache& passes, const Worlds& worlds, Feedback& feedback,
        std::uint64_t light_map_budget_bytes);

  /// Allocates a view and compiles its shaders, so it takes a while. Any thread may call it.
  [[nodiscard]] std::shared_ptr<View> make(const ViewShape& shape) const;
  [[nodiscard]] ViewKind kindOf(const ViewShape& shape) const { return shape.kind(device_features_); }
  std::uint64_t add(std::shared_ptr<View> view) { return views_.insert(std::move(view)); }
  void remove(std::uint64_t id);
  const View& at(std::uint64_t id) { return *views_.at(id); }
  /// Whether any has been removed since the last call.
  bool takeAnyRemoved() { return std::exchange(any_removed_, false); }

  /// Records nothing if it fails.
  void draw(VkCommandBuffer command_buffer, Frame& frame, std::uint64_t id, DrawSettings settings);
  /// As Draw::readBack, for all of a finished frame's.
  bool readBack(const Frame& frame, bool lacked_tiles);

  [[nodiscard]] const WorkLists& workLists() const { return work_; }
  /// Of what all views share, outside the budget.
  [[nodiscard]] std::uint64_t sharedBytes() const { return work_.triangles.buffer.size() + light_maps_.bytes(); }

 private:
  /// Adds one to `draws`, and compiles what it needs.
  void prepareDraw(std::list<Draw>& draws, const std::shared_ptr<View>& view, const DrawSettings& settings,
                   const ViewKind& kind, Frame& frame);
  /// May lower the cap on triangles.
  void provideTriangleList(Frame& frame, const ViewKind& kind, layout::CutOptions& cut);

  WorkLists work_;
  LightMaps light_maps_;
  Draw::Shared shared_;
  PassCache* passes_;
  layout::DeviceFeatures device_features_;
  SlotMap<std::shared_ptr<View>> views_{"view"};
  bool any_removed_ = false;
  PerFrame<std::list<Draw>> draws_;
  std::list<Draw> spare_draws_;
};

}  // namespace myr::render
