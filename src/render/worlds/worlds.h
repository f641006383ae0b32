#pragma once

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <vector>

#include "render/module.h"
#include "render/scene/gpu_scene.h"

namespace myr::render {

/// Lists the instances of each world, so that a view looks only at its own and the shared ones. A scene in which all
/// are shared has no lists.
class Worlds : public Module {
 public:
  /// A run of the scene's members.
  struct Members {
    std::uint32_t world = 0;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };

  Worlds(Context& context, GpuScene& scene) : context_(&context), scene_(&scene) {}

  /// Those that only this world has, in the latest frame.
  [[nodiscard]] Members membersOf(std::uint32_t world) const;
  [[nodiscard]] std::uint32_t sharedCount() const { return scene_->constants.shared_count; }

  void prepare(Frame& frame, scene::Scene& scene) override;
  void describe(const Frame& frame, layout::SceneConstants& constants) const override;
  void update(gpu::Commands& commands, Frame& frame) override;
  void readBack(const Frame& frame, scene::Scene& scene, const streaming::StreamerStatus& status) override;
  void count(RendererStats& stats) override;

 private:
  struct Index {
    std::uint64_t changes = 0;  ///< Of the scene's worlds, that it has seen.
    std::uint32_t instance_count = 0;
    std::uint32_t shared_count = 0;
    std::vector<Members> worlds;  ///< In order.
  };
  struct Rebuilt {
    Index index;
    std::pmr::vector<std::uint32_t> words;  ///< The world of each instance, and then the members.
  };

  Context* context_;
  GpuScene* scene_;
  gpu::Buffer table_;
  Index index_;
  PerFrame<std::optional<Rebuilt>> rebuilt_;
};

}  // namespace myr::render
