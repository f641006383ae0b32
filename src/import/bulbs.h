#pragma once

#include "core/source.h"

namespace myr::import {

/// Files give a light no size, and modellers put it inside a bulb or a housing, which would shadow everything. Such a
/// light gets a radius that takes in what seals it. An open shade still casts its shadow.
void fitLightsToBulbs(Source& source);

}  // namespace myr::import
