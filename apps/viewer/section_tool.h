#pragma once

#include "viewer/session.h"
#include "viewer/widgets.h"

namespace app::viewer {

/// Places the session's section plane. The session must have a scene, for all of these.
class SectionTool {
 public:
  /// A new one lies across the axis that the camera looks along most.
  void toggle(Session& session);
  void drawPanel(Session& session);
  /// Where the plane passes through the scene's box.
  static void drawOutline(const Session& session, const Area& picture);

 private:
  /// In the order of their buttons.
  enum class Across : std::uint8_t { kNothing, kX, kY, kZ, kView };

  /// Through what was picked, or else the middle of the selection or the scene. It cuts away the camera's side.
  void start(Session& session, Across across);

  Across across_ = Across::kNothing;
  glm::dvec3 direction_{0.0};  ///< In which its position rises, whichever side it keeps.
};

}  // namespace app::viewer
