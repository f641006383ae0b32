// Uniform cuts: the same error everywhere on a mesh, whatever the camera. Errors are in the mesh's own units.
#pragma once

#include <cstdint>

#include "core/source.h"
#include "format/asset.h"

namespace myr::format {

struct CutSize {
  std::uint64_t triangles = 0;
  double error = 0.0;
};

/// Measures the coarsest cut within `max_error`, or full detail if there is none. Reads no page.
CutSize measureCut(const Hierarchy& mesh, double max_error);

/// Decodes that cut, with equal vertices welded.
TriangleMesh extractCut(const Asset& asset, std::uint32_t mesh, double max_error);

}  // namespace myr::format
