#pragma once

#include <span>

#include "builder/patch.h"
#include "layout/geometry.h"

namespace myr::builder {

/// A cluster's box, and a sphere around its vertices. Its error is zero.
layout::Node boundCluster(const Cluster& cluster);

/// Bounds that hold all of `parts`. The sphere and the error get enough slack that the LOD test stays monotonic
/// in floating point.
layout::Node enclose(std::span<const layout::Node> parts);

}  // namespace myr::builder
