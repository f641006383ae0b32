#pragma once

#include "demos/mechs/parts.h"

namespace app::demos::hangar {

/// A mechs::Fitter: the outer plates, pistons and hoses that a mech needs to be seen from close by.
void addFittings(mechs::Workshop& shop, std::uint32_t slot, mechs::Line line, float bulk);

}  // namespace app::demos::hangar
