#pragma once

#include "import/fbx/records.h"
#include "import/job.h"

namespace myr::import::fbx {

/// The point that an entry of "PolygonVertexIndex" names, of `count`. Fails if there is none.
std::size_t pointOf(double index, std::size_t count);

/// A geometry's polygons, with its first layer of each attribute. Its materials are slots of the model that shows it.
TriangleMesh readStillMesh(ImportJob& job, const Record& geometry);

}  // namespace myr::import::fbx
