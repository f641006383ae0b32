#pragma once

#include <vector>

#include "paint/livery.h"

namespace app::demos::mechs {

/// For the mechs to wear in turn. They paint the armour and the trim, and leave the works and the lights bare.
std::vector<Livery> makeLiveries(std::size_t mech_count);

}  // namespace app::demos::mechs
