#pragma once

#include <optional>

#include "viewer/session.h"
#include "viewer/step_clock.h"
#include "viewer/widgets.h"

namespace app::viewer {

/// The picture of the scene, and the mouse and keys that move its camera.
class Viewport {
 public:
  /// What a tool takes from the camera: nothing, double clicks too, or all that the left button does.
  enum class Mouse : std::uint8_t { kFree, kClicks, kDrags };

  struct Events {
    bool drew = false;               ///< The scene has new statistics.
    std::optional<glm::vec2> click;  ///< From 0 to 1 across the picture, from the top left.
    std::optional<glm::vec2> held;   ///< Likewise: where the left button is dragging a tool.
  };

  /// The session must have a scene.
  Events draw(Session& session, const Area& area, Mouse mouse);

 private:
  void takePress();
  std::optional<glm::vec2> dragTool(const Area& area, bool pressed);
  /// Returns what the mouse did, other than to move the camera.
  Events followMouse(Session& session, const Area& area, Mouse mouse);
  void followKeys(Session& session);

  std::optional<ImGuiMouseButton> held_;
  bool dragged_ = false;
  bool double_click_ = false;
  StepClock clock_;
};

}  // namespace app::viewer
