// Faces that lie back to back, as CAD tools and SketchUp save a sheet: once for each side.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/source.h"

namespace myr::builder {

/// For each triangle, its bits of format::kFaceFlags; or nothing, if no two lie back to back. `points` is from
/// findPoints.
std::vector<std::uint8_t> findBackToBack(const TriangleMesh& mesh, std::span<const Material> materials,
                                         std::span<const std::uint32_t> points);

}  // namespace myr::builder
