#pragma once

#include <vector>

#include "render/module.h"
#include "render/scene/gpu_scene.h"

namespace myr::render {

/// The one list of the pages that a frame's views and rays ask for, and its way back to the CPU.
class Feedback : public Module {
 public:
  Feedback(Context& context, GpuScene& scene);

  /// Work that asks for pages comes between these two, as often in a frame as need be.
  void open(gpu::Commands& commands, const Frame& frame);
  void close(gpu::Commands& commands, const Frame& frame);
  /// Lets the CPU read what the last `close` wrote. It may make the GPU wait for all before it, so it comes last.
  void publish(gpu::Commands& commands, const Frame& frame);
  /// Of a frame that the GPU has finished.
  [[nodiscard]] std::vector<layout::Request> read(const Frame& frame) const;

  void prepare(Frame& frame, scene::Scene& scene) override;
  void describe(const Frame& frame, layout::SceneConstants& constants) const override;
  void update(gpu::Commands& commands, Frame& frame) override;

 private:
  [[nodiscard]] VkDeviceAddress countAddress(std::uint32_t which) const;
  void run(gpu::Commands& commands, const Frame& frame, std::uint32_t step);

  Context* context_;
  GpuScene* scene_;
  VkPipeline pipeline_;
  gpu::Buffer pending_;             ///< Two counts, and then layout::PendingRequests.
  std::uint32_t count_in_use_ = 0;  ///< Frames that ask for anything take turns at them, and each zeroes the other.
  bool has_gathered_ = false;       ///< In the latest frame.
  PerFrame<gpu::Buffer> results_;
};

}  // namespace myr::render
