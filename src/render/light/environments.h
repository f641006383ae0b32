#pragma once

#include <memory>
#include <memory_resource>
#include <mutex>
#include <optional>
#include <vector>

#include "core/slot_map.h"
#include "layout/draw_options.h"
#include "render/light/panorama.h"
#include "render/module.h"
#include "render/scene/gpu_scene.h"

namespace myr::render {

/// Keeps the host's environments, and blurs each in the first frame that has it.
class Environments : public Module {
 public:
  Environments(Context& context, GpuScene& scene) : context_(&context), scene_(&scene) {}

  /// Any thread may call these two.
  std::uint64_t create(const Panorama& panorama);
  void destroy(std::uint64_t id);
  /// Gives a draw's lighting the environment with this id, unless that is 0, or was made after the frame began.
  void lend(std::uint64_t id, const Frame& frame, layout::Lighting& lighting);

  void compile(layout::SceneFeatures features) override;
  void prepare(Frame& frame, scene::Scene& scene) override;
  void update(gpu::Commands& commands, Frame& frame) override;
  void readBack(const Frame& frame, scene::Scene& scene, const streaming::StreamerStatus& status) override;
  void count(RendererStats& stats) override;

 private:
  struct Upload {
    std::pmr::vector<glm::uvec2> texels;
    std::pmr::vector<layout::SkyPatch> patches;
    gpu::Buffer patches_on_device;
  };
  struct Environment {
    glm::uvec2 size{0};
    gpu::Buffer levels;
    std::optional<Upload> upload;  ///< Until the frame that blurs it is complete.
    bool is_blurred = false;
  };

  [[nodiscard]] VkPipeline blurPipeline() const;

  Context* context_;
  GpuScene* scene_;
  std::mutex mutex_;
  SlotMap<std::shared_ptr<Environment>> all_{"environment"};  ///< Behind the mutex.
  PerFrame<std::vector<std::shared_ptr<Environment>>> of_frames_;
};

}  // namespace myr::render
