#pragma once

#include "viewer/session.h"
#include "viewer/step_clock.h"

namespace app::viewer {

/// Plays, scrubs and blends clips, and swaps the parts of the actor that was clicked. The session must have a scene.
class AnimationPanel {
 public:
  /// True if it has a cast, or clips to make one for.
  static bool appliesTo(const Scene& scene);
  /// With no clip chosen, it starts the first.
  static void togglePlaying(Session& session);
  static void draw(Session& session);

  /// Lets time pass while the session plays. Call it in every frame, whether the panel shows or not.
  void advance(Session& session);

 private:
  StepClock clock_;
};

}  // namespace app::viewer
