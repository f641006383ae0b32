#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "render/feedback/feedback.h"
#include "render/frame.h"
#include "render/views/draw_constants.h"

namespace myr::render {

/// One draw of a view or a batch, from its plan until the GPU has finished it. It can then be used for another.
class Draw {
 public:
  /// What all draws work with. It must outlive them.
  struct Shared {
    Context* context;
    GpuScene* scene;
    WorkLists* work;
    const Worlds* worlds;
    Feedback* feedback;
  };

  explicit Draw(const Shared& shared);

  /// Plans the draw and makes all that it needs, so that it cannot fail halfway through its commands. `casters` may be
  /// null. The view stays alive until `readBack`, even if the host destroys it.
  void prepare(std::shared_ptr<View> view, const DrawSettings& settings, const ViewPasses& passes,
               const ViewPasses* casters, const Frame& frame);
  /// With the same settings.
  void record(VkCommandBuffer command_buffer, const DrawSettings& settings, const Frame& frame);
  /// Gives the view its statistics and its pick. Returns true if a traversal of several views had too little room.
  bool readBack(const Frame& frame, bool lacked_tiles);

  [[nodiscard]] bool anyCameraMoved() const { return arrays_.any_camera_moved; }

 private:
  [[nodiscard]] std::uint32_t traversalCount() const;
  /// Where in the report a traversal's totals are, or its casters'.
  [[nodiscard]] static std::uint64_t totalsOffset(std::uint32_t traversal, bool of_casters);
  [[nodiscard]] layout::Totals readTotals(std::uint32_t traversal, bool of_casters) const;
  void writeDescriptors(const Targets& targets);
  void recordTraversal(gpu::Commands& commands, std::uint32_t number, const DrawSettings& settings, const Frame& frame);

  Shared shared_;
  gpu::DescriptorSet descriptors_;
  gpu::DescriptorSet caster_descriptors_;
  gpu::Buffer report_;  ///< A layout::Pick, and then two layout::Totals for each traversal.
  std::optional<gpu::Timer> timer_;

  std::shared_ptr<View> view_;
  const ViewPasses* passes_ = nullptr;
  const ViewPasses* casters_ = nullptr;
  ViewArrays arrays_;
  std::uint32_t views_at_once_ = 1;
  std::uint32_t draw_calls_ = 0;
  float pixel_error_ = 0.0F;
  std::optional<glm::dvec3> pick_eye_;
};

}  // namespace myr::render
