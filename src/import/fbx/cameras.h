#pragma once

#include "import/fbx/hierarchy.h"

namespace myr::import::fbx {

/// Adds the cameras of the hierarchy's models to the job's scene. Each gets a node of its own, which turns its axes to
/// ours, and aims it at its target as that stands at rest.
void addCameras(const Document& document, const Hierarchy& hierarchy);

}  // namespace myr::import::fbx
