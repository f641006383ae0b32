#pragma once

#include "core/source.h"

namespace myr::import {

/// Gives a normal to every corner whose vertex has none, or a zero one. A vertex on a crease is copied once for each
/// further side. The mesh must be welded.
void fillMissingNormals(TriangleMesh& mesh);

}  // namespace myr::import
