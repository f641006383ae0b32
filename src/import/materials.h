#pragma once

#include "core/source.h"

namespace myr::import {

/// Makes opaque each masked or blended material whose alpha can hide nothing, as those are far cheaper to draw.
void findOpaqueMaterials(Source& source);

/// Removes the images that no material has a map of.
void dropUnusedImages(Source& source);

}  // namespace myr::import
