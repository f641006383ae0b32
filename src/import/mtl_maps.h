#pragma once

#include <string_view>

#include "import/classic_material.h"

namespace myr::import {

/// What follows the keyword of a map in an MTL: a path that may hold spaces, with options before or after it.
ClassicMap parseMtlMap(std::string_view text);

}  // namespace myr::import
