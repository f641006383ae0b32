#pragma once

#include <optional>

#include "viewer/session.h"
#include "viewer/widgets.h"

namespace app::viewer {

/// The picture of the scene, and the mouse and keys that move its camera.
class Viewport {
 public:
  struct Events {
    bool drew = false;               ///< The scene has new statistics.
    std::optional<glm::vec2> click;  ///< From 0 to 1 across the picture, from the top left.
  };

  /// The session must have a scene.
  Events draw(Session& session, const Area& area);

 private:
  /// Returns a click, if that is all that the mouse did.
  std::optional<glm::vec2> followMouse(Session& session, const Area& area);
  void followKeys(Session& session);

  std::optional<ImGuiMouseButton> held_;
  bool dragged_ = false;
  bool double_click_ = false;
  bool flying_ = false;  ///< A key moved the camera in the frame before.
};

}  // namespace app::viewer
