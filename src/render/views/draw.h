#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "render/feedback/feedback.h"
#include "render/frame.h"
#include "render/shadows/light_maps.h"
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
    LightMaps* light_maps;
  };

  /// Those for casters and for lights are null if it has none.
  struct Passes {
    const ViewPasses* of_views = nullptr;
    const ViewPasses* of_casters = nullptr;
    const ViewPasses* of_lights = nullptr;
  };

  explicit Draw(const Shared& shared);

  /// Plans the draw and makes all that it needs, so that it cannot fail halfway through its commands. The view stays
  /// alive until `readBack`, even if the host destroys it. One that follows another draw of it adds that one's times.
  void prepare(std::shared_ptr<View> view, const DrawSettings& settings, const Passes& passes, Frame& frame,
               bool follows);
  /// With the same settings.
  void record(VkCommandBuffer command_buffer, const DrawSettings& settings, const Frame& frame);
  /// Gives the view its statistics and its pick. Returns true if a traversal had too little room, and will have more.
  bool readBack(const Frame& frame, bool lacked_tiles);

  [[nodiscard]] bool anyCameraMoved() const { return arrays_.any_camera_moved; }

 private:
  [[nodiscard]] std::uint32_t traversalCount() const;
  /// Where in the report a traversal's totals are, or its casters'.
  [[nodiscard]] static std::uint64_t totalsOffset(std::uint32_t traversal, bool of_casters);
  [[nodiscard]] layout::Totals readTotals(std::uint32_t traversal, bool of_casters) const;
  void writeDescriptors(const Targets& targets);
  /// With the parts that all of this draw's share.
  Traversal makeTraversal(gpu::Commands& commands, const DrawSettings& settings, const Frame& frame);
  void recordLights(gpu::Commands& commands, const DrawSettings& settings, const Frame& frame);
  /// Returns true if a run had too little room.
  bool readLights(const Frame& frame, ViewStats& stats) const;
  void recordTraversal(gpu::Commands& commands, std::uint32_t number, const DrawSettings& settings, const Frame& frame);

  Shared shared_;
  gpu::DescriptorSet descriptors_;
  gpu::DescriptorSet caster_descriptors_;
  gpu::Buffer report_;  ///< A layout::Pick, and then two layout::Totals for each traversal, and for each run of lights.
  std::optional<gpu::Timer> timer_;

  std::shared_ptr<View> view_;
  Passes passes_;
  std::vector<LightMaps::Run> light_runs_;
  bool follows_ = false;
  bool is_converging_ = false;
  ViewArrays arrays_;
  std::uint32_t views_at_once_ = 1;
  std::uint32_t list_capacity_ = 0;  ///< Triangles.
  std::uint32_t draw_calls_ = 0;
  float pixel_error_ = 0.0F;
  std::optional<glm::dvec3> pick_eye_;
};

}  // namespace myr::render
