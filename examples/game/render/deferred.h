// The game's deferred renderer. Myriad fills its shadow atlas and its G-buffer, and blends glass over its lit image.
// The light, the lake, the anti-aliasing and the display are the game's own.
#pragma once

#include <array>

#include "game/common/scene.h"
#include "game/render/compute_pass.h"
#include "game/render/targets.h"

namespace game {

/// One of Myriad's views, for the benchmark to ask about.
struct NamedView {
  const char* name;
  MyrViewId id;
};

class Deferred {
 public:
  /// One of each kind that it makes, to compile ahead.
  static std::vector<MyrViewDesc> kindsOfView(const Targets& targets);

  Deferred(engine::Gpu& gpu, MyrRenderer* renderer, const Targets& targets, bool anti_aliased);

  /// Leaves the scene in the top left of the targets' picture.
  void draw(VkCommandBuffer commands, const Scene& scene);

  [[nodiscard]] const std::vector<NamedView>& views() const { return views_; }

 private:
  /// A view keeps what it saw last, for occlusion and motion, so each camera has its own.
  struct Seat {
    MyrViewId shadows;
    MyrViewId mirror;
    MyrViewId surfaces;
    MyrViewId glass;
    MyrRect last_rect;
    glm::vec3 last_eye;
  };

  MyrViewId createView(const char* name, const MyrViewDesc& desc);
  void drawShadows(VkCommandBuffer commands, const Scene& scene) const;
  void drawSight(VkCommandBuffer commands, const Scene& scene, uint32_t pilot);
  /// Adds the view's place in `depth` to the draw, and ends with a barrier.
  void drawView(VkCommandBuffer commands, MyrDrawDesc draw, const engine::Image& depth, const MyrRect& rect) const;
  [[nodiscard]] glm::vec2 jitter() const;

  MyrRenderer* renderer_;
  const Targets* targets_;
  bool anti_aliased_;
  ComputePass light_;
  ComputePass water_;
  ComputePass resolve_;
  ComputePass finish_;
  std::vector<NamedView> views_;
  std::array<MyrViewId, kArenaStrips> arena_shadows_{};
  std::array<Seat, kMostPilots> seats_{};
  uint32_t frame_ = 0;
};

}  // namespace game
