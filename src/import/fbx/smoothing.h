// Normals for a surface that has none, but says which of its edges are hard.
#pragma once

#include <functional>

#include "import/fbx/surface.h"

namespace myr::import::fbx {

/// Whether two polygons shade as one across an edge that they share.
using IsSmooth = std::function<bool(const Edge& edge, std::uint32_t polygon, std::uint32_t other)>;

void makeNormals(Surface& surface, const IsSmooth& is_smooth);

/// From the geometry's hard edges or smoothing groups, if it has either.
void makeNormalsAsStated(const Document& document, const Object& geometry, Surface& surface);

}  // namespace myr::import::fbx
