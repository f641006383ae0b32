// Plays the game with no one at the controls.
#pragma once

#include "game/play/battle.h"

namespace game {

/// The turn that would bring a point under the pilot's crosshair. From behind, the camera moves as it turns, so it
/// takes a few steps.
glm::vec2 lookAt(const Pilot& pilot, const glm::vec3& point);

/// Walks toward a place, whichever way the pilot looks, and stops there.
glm::vec2 walkTo(const Pilot& pilot, glm::vec2 place);

/// Circles the nearest raider and fires at it. With none about, it wades toward the hamlet.
PilotControls fightRaiders(const Battle& battle, const Pilot& pilot, float seconds);

}  // namespace game
