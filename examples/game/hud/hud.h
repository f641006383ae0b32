#pragma once

#include "game/play/battle.h"

namespace game {

/// Adds each pilot's instruments, or the garage's menu, to the strokes of the battle's scene.
void drawHud(const Battle& battle, Scene& scene);

}  // namespace game
