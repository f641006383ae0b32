// Each plays a part of the game, and compares what Myriad drew with rays, a formula, or the game's own numbers.
#pragma once

#include "game/replay/trial.h"

namespace game {

// check_views.cpp
void checkLake(Trial& trial);
void checkSplitScreen(Trial& trial);
void checkResizing(Trial& trial);

// check_materials.cpp
void checkGlass(Trial& trial);
void checkFlag(Trial& trial);
void checkCloak(Trial& trial);
void checkFlash(Trial& trial);

// check_play.cpp
void checkGarage(Trial& trial);
void checkDamageAndSaving(Trial& trial);
void checkWave(Trial& trial);

}  // namespace game
