// UDIM sets: a map that has an image for each unit square of UVs. A material is copied for each square that its
// triangles lie in, so every image keeps its size, and the renderer needs to know nothing of them.
#pragma once

#include "import/job.h"

namespace myr::import {

/// If one of `maps` may name a set, or they need the UVs that are used for another reason, leaves them all to
/// applyTiledMaps, and gives `material` a stand-in by which that knows it.
bool deferIfTiled(ImportJob& job, ClassicMaps maps, Material& material);

/// Call once the meshes are read.
void applyTiledMaps(ImportJob& job);

}  // namespace myr::import
