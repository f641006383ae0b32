#pragma once

#include "import/fbx/hierarchy.h"

namespace myr::import::fbx {

/// Adds the cameras of the hierarchy's models to the job's scene, each with a node of its own.
void addCameras(const Document& document, const Hierarchy& hierarchy);

}  // namespace myr::import::fbx
