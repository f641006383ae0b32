#pragma once

#include <functional>

#include "viewer/session.h"

namespace app::viewer {

/// The controls for exposure, the sun, the environment, the model's lights and shade. The session must have a scene.
void drawLightPanel(Session& session, const std::function<void()>& ask_for_environment);

}  // namespace app::viewer
