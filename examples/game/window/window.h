// The window, and the keys, mouse and gamepad as the game's controls.
#pragma once

#include <vulkan/vulkan_core.h>

#include <bitset>
#include <span>

#include "game/common/controls.h"

struct GLFWwindow;

namespace game {

class Window {
 public:
  /// It stays hidden until it is shown.
  Window();
  Window(Window&&) = delete;
  ~Window();

  [[nodiscard]] static std::span<const char* const> extensions();
  /// That of the screen.
  [[nodiscard]] static VkExtent2D largestSize();

  [[nodiscard]] VkSurfaceKHR createSurface(VkInstance instance) const;
  /// Zero while it is minimised.
  [[nodiscard]] VkExtent2D size() const;
  [[nodiscard]] bool isOpen() const;
  void show();

  /// What the players have done in the `seconds` since the last call.
  Controls poll(float seconds);

 private:
  [[nodiscard]] float axis(int negative_key, int positive_key) const;
  [[nodiscard]] int stepped(int negative_key, int positive_key) const;
  [[nodiscard]] bool pressed(int key) const { return pressed_[static_cast<std::size_t>(key)]; }
  PilotControls readMouseAndKeys();
  PilotControls readArrowsAndGamepad(float seconds);

  GLFWwindow* window_;
  std::bitset<512> pressed_;  ///< Keys, since the last poll.
  std::bitset<16> buttons_;   ///< Those of the gamepad that were down at the last poll.
  glm::dvec2 cursor_{};
};

}  // namespace game
