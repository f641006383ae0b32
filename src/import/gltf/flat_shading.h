#pragma once

#include "import/job.h"

namespace myr::import::gltf {

/// Gives each triangle vertices of its own, with its normal, at rest and in each morph target: what the specification
/// asks of a primitive without normals.
void shadeFlat(ImportJob& job, TriangleMesh& mesh);

}  // namespace myr::import::gltf
