#pragma once

#include "import/fbx/surface.h"

namespace myr::import::fbx {

/// A triangle's material is its place among the surface's slots.
TriangleMesh triangulate(ImportJob& job, const Surface& surface);

}  // namespace myr::import::fbx
