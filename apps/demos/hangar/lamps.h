#pragma once

#include "demos/model.h"

namespace app::demos::hangar {

/// Adds the spots and the points, and their housings. Each has a range that ends just past what it is for.
void addLamps(Model& model);

}  // namespace app::demos::hangar
