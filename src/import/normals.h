#pragma once

#include "core/source.h"

namespace myr::import {

/// Gives a normal to every corner whose vertex has a zero one. A vertex on a crease is copied for each side.
void fillMissingNormals(TriangleMesh& mesh);

}  // namespace myr::import
