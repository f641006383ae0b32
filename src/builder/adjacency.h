#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "builder/patch.h"

namespace myr::builder {

/// For the edge from each corner of each triangle to the next, the triangle across it, or itself at an open edge.
/// Edges are matched by position, whichever way they run; the triangles of an edge that has more than two form a ring.
/// It compares hashes, so about one edge in a billion gets a false neighbour: a guide, and not a fact to rely on.
std::vector<std::uint32_t> findNeighbours(std::span<const Triangle> triangles);

/// For each triangle, the one that stands for all that it joins by edges. `joins` is asked about each shared edge, with
/// the corners at which it starts in the two triangles. `points` is from findPoints.
std::vector<std::uint32_t> joinByEdges(std::span<const std::uint32_t> indices, std::span<const std::uint32_t> points,
                                       const std::function<bool(std::size_t, std::size_t)>& joins);

}  // namespace myr::builder
