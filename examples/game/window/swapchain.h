// Shows the game's picture in the window. It knows nothing of Myriad.
#pragma once

#include "game/render/frames.h"
#include "game/window/window.h"

namespace game {

class Swapchain {
 public:
  Swapchain(engine::Gpu& gpu, const Window& window);
  Swapchain(Swapchain&&) = delete;
  ~Swapchain();

  /// Ends a frame: copies the top left of `picture` to the window, submits the commands, and presents.
  void present(Frames& frames, VkCommandBuffer commands, const engine::Image& picture, VkExtent2D size);

 private:
  void rebuild();
  void copy(VkCommandBuffer commands, const engine::Image& picture, VkExtent2D size, VkImage to) const;
  VkSemaphore createSemaphore();

  engine::Gpu* gpu_;
  const Window* window_;
  VkSurfaceKHR surface_;
  VkSwapchainKHR swapchain_{};
  VkExtent2D size_{};  ///< Zero if it must be rebuilt.
  std::vector<VkImage> images_;
  std::vector<VkSemaphore> drawn_;  ///< For each image.
  std::array<VkSemaphore, kFramesInFlight> acquired_{};
  uint64_t presented_ = 0;
};

}  // namespace game
