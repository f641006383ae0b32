#pragma once

#include <cstddef>
#include <span>

#include "core/source.h"

namespace myr::import {

/// Counts of triangles.
struct Dropped {
  std::size_t not_finite = 0;
  std::size_t degenerate = 0;
};

/// Makes a mesh fit to build: no triangle is degenerate, every number is finite, every vertex is used, unique, and has
/// a unit normal. Normals that are missing or zero are made smooth, with a crease wherever faces meet sharply.
/// Tangents are made where a normal map of `materials` lacks them. Weights are as cleanDeformation leaves them.
///
/// A triangle is degenerate when two corners have one position and move alike. One whose corners merely lie on a line
/// is kept, because it may be all that closes a T-junction.
void cleanMesh(TriangleMesh& mesh, std::span<const Material> materials, Dropped& dropped);

}  // namespace myr::import
