#pragma once

#include "import/gltf/material.h"

namespace myr::import::gltf {

/// The triangles of one primitive, without materials. Points and lines give none, and are counted as skipped.
TriangleMesh readPrimitive(ImportJob& job, Document& document, const Json& primitive, const MoreTexcoords& texcoords);

}  // namespace myr::import::gltf
