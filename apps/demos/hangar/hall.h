#pragma once

#include "demos/model.h"

namespace app::demos::hangar {

/// Adds the floor, the bays with their gantries, the roof and the ends.
void addHall(Model& model);

}  // namespace app::demos::hangar
