#pragma once

#include <span>

#include "builder/patch.h"
#include "layout/geometry.h"

namespace myr::builder {

/// Their box, and a sphere around them. Its error is zero.
layout::Node boundVertices(std::span<const Vertex> vertices);

/// Bounds that hold all of `parts`. The sphere and the error get enough slack that the LOD test stays monotonic
/// in floating point.
layout::Node enclose(std::span<const layout::Node> parts);

}  // namespace myr::builder
