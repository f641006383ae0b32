// The hangar's strips, panels and windows that give off light. They shine on nothing by themselves, so the same list is
// also drawn into an environment, which surfaces mirror and are lit by.
#pragma once

#include "common/environment_file.h"
#include "demos/model.h"

namespace app::demos::hangar {

void addGlows(Model& model);

/// The hall from under the floor, at the mirror image of the first camera: from there, the floor's reflections lie
/// where they should.
EnvironmentMap drawSurroundings();

}  // namespace app::demos::hangar
