#pragma once

#include <glm/glm.hpp>

#include <string>
#include <utility>
#include <vector>

#include "host/owned.h"

struct GLFWwindow;

namespace app::viewer {

/// The one window, and the window system's library. It starts hidden.
class Window {
 public:
  /// `size` is scaled up on a high-DPI screen. With no display, the error points to `myriad render`.
  explicit Window(glm::uvec2 size);
  Window(Window&&) = delete;
  ~Window();

  static std::vector<const char*> instanceExtensions();
  static bool canShow(VkInstance instance, VkPhysicalDevice device, std::uint32_t queue_family);
  /// Returns at the first event, or after so long.
  static void waitForEvents(double seconds);
  /// Ends that wait. Any thread may call it.
  static void wake();

  [[nodiscard]] GLFWwindow* handle() const { return window_; }
  [[nodiscard]] Owned<VkSurfaceKHR> createSurface(VkInstance instance) const;
  [[nodiscard]] glm::uvec2 pixels() const;
  [[nodiscard]] bool isMinimised() const;
  [[nodiscard]] bool shouldClose() const;
  /// The files that were dropped on it since the last call.
  std::vector<std::string> takeDrops() { return std::exchange(drops_, {}); }

  void show();
  void hide();
  void setTitle(const std::string& title);

 private:
  GLFWwindow* window_ = nullptr;
  std::vector<std::string> drops_;
};

}  // namespace app::viewer
