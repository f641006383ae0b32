#pragma once

#include <glm/glm.hpp>

#include <functional>
#include <vector>

#include "host/device.h"

namespace app::viewer {

/// A window's images. Like the renderers, it waits for the GPU, so no frame is ever in flight.
class Swapchain {
 public:
  /// Both must outlive this.
  Swapchain(const Device& device, VkSurfaceKHR surface);
  Swapchain(Swapchain&&) = delete;
  ~Swapchain();

  /// It takes values that are encoded as sRGB already.
  [[nodiscard]] VkFormat format() const { return format_.format; }

  /// `record` draws within a render pass. Returns false if the frame was not shown, and should be tried again.
  bool present(glm::uvec2 size, const std::function<void(VkCommandBuffer)>& record);

 private:
  [[nodiscard]] bool rebuild(glm::uvec2 size);
  void draw(VkCommandBuffer commands, std::uint32_t image, const std::function<void(VkCommandBuffer)>& record) const;

  const Device* device_;
  VkSurfaceKHR surface_;
  VkSurfaceFormatKHR format_;
  glm::uvec2 size_{0};  ///< That it was built for; zero if it must be built again.
  VkExtent2D extent_{};
  Owned<VkFence> acquired_;
  Owned<VkSwapchainKHR> swapchain_;
  std::vector<VkImage> images_;
  std::vector<Owned<VkImageView>> views_;
};

}  // namespace app::viewer
