#pragma once

#include <imgui.h>

#include <vector>

#include "viewer/swapchain.h"
#include "viewer/window.h"

namespace app::viewer {

/// Dear ImGui, on one window and device. There is one at a time, and everything that uses ImGui must end before it.
class Gui {
 public:
  /// `window` and `device` must outlive this.
  Gui(const Window& window, const Device& device, VkFormat format);
  Gui(Gui&&) = delete;
  ~Gui();

  /// Returns the keys that went down, in order, each with the modifiers that were held at that moment.
  std::vector<ImGuiKeyChord> beginFrame();
  /// `has_news` says that what it shows may have changed, other than by input.
  void endFrame(bool has_news);
  /// Draws the frame that was ended last.
  static void record(VkCommandBuffer commands);

  /// True while there is input, and for long enough after it that popups and tooltips appear.
  [[nodiscard]] bool isAwake() const;

 private:
  const Window* window_;
  VkFormat format_;
  ImGuiKeyChord modifiers_ = ImGuiMod_None;
  float scale_ = 0.0F;
  double last_input_ = 0.0;
  int quiet_frames_ = 0;
};

}  // namespace app::viewer
