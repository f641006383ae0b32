#pragma once

#include <optional>

#include "viewer/session.h"
#include "viewer/step_clock.h"
#include "viewer/widgets.h"

namespace app::viewer {

/// Sets the wind, and lets the mouse push plants and fire. The session must have a scene.
class WorldPanel {
 public:
  /// What the left button does on the picture.
  enum class Tool : std::uint8_t { kNone, kPush, kFire };

  /// Fits the tools to a model that has just opened.
  void reset(const Contents& contents);
  void toggle(Tool which) { tool = tool == which ? Tool::kNone : which; }
  static void mend(Session& session);

  /// The scene must have a world, here and in the next two.
  void draw(Session& session);
  /// Lets time pass. Call it in every frame, before the picture is drawn, whether the panel shows or not.
  void advance(Session& session);
  /// `held` is where the left button holds the pushing tool, and `click` where it was clicked. Both are from 0 to 1
  /// across the picture.
  void useTool(Session& session, const Area& picture, std::optional<glm::vec2> held, std::optional<glm::vec2> click);

  Tool tool = Tool::kNone;

 private:
  void drawTools(Session& session);

  World::Blast power_;  ///< Of both tools.
  StepClock clock_;
};

}  // namespace app::viewer
