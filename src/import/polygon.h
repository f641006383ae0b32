#pragma once

#include <cstdint>
#include <span>

#include "import/job.h"

namespace myr::import {

/// Adds a planar polygon, convex or not, as triangles. Its corners must be positions of the mesh. One with fewer than
/// three, or that cannot be cut along its outline, is counted for a warning.
void addPolygon(ImportJob& job, TriangleMesh& mesh, std::span<const std::uint32_t> corners);

}  // namespace myr::import
