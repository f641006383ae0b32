#pragma once

#include <optional>

#include "viewer/session.h"

namespace app::viewer {

/// The controls for the mode, the detail, the picture, the light and the camera.
class ViewPanel {
 public:
  /// The session must have a scene.
  void draw(Session& session);

 private:
  void drawDetail(Session& session);

  std::optional<float> budget_mib_;  ///< While its slider is held, and until its renderer is ready.
};

}  // namespace app::viewer
