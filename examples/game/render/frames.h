// Frames in flight. Myriad never submits or waits, so this tells it when each frame begins and when it is complete.
#pragma once

#include <myriad/renderer.h>

#include <array>

#include "engine/gpu.h"

namespace game {

constexpr uint32_t kFramesInFlight = 2;

/// What a frame that is shown waits for, and signals. Both may be null.
struct Semaphores {
  VkSemaphore acquired;
  VkSemaphore drawn;
};

class Frames {
 public:
  Frames(engine::Gpu& gpu, MyrRenderer* renderer);
  Frames(Frames&&) = delete;
  ~Frames();

  /// Waits until the next frame can be recorded. That brings the hits and events of the oldest one.
  void wait() { complete(slot()); }
  /// Records all that has changed in the scene.
  VkCommandBuffer begin();
  void submit(const Semaphores& semaphores = {});
  /// Waits for all frames.
  void finish();

 private:
  struct Slot {
    VkCommandBuffer commands;
    VkFence done;
    uint64_t frame;  ///< Myriad's number for it; 0 once it is complete.
  };

  void complete(Slot& oldest);
  Slot& slot() { return slots_.at(submitted_ % kFramesInFlight); }

  engine::Gpu* gpu_;
  MyrRenderer* renderer_;
  std::array<Slot, kFramesInFlight> slots_{};
  uint64_t submitted_ = 0;
};

}  // namespace game
