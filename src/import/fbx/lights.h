#pragma once

#include "import/fbx/hierarchy.h"

namespace myr::import::fbx {

/// Adds the lights of the hierarchy's models that are shown to the job's scene, each with a node of its own.
void addLights(const Document& document, const Hierarchy& hierarchy);

}  // namespace myr::import::fbx
