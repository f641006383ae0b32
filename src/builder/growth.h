#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "builder/adjacency.h"

namespace myr::builder {

/// Gathers triangles into compact sets that fill a cluster, and lists the members of each. Its time grows faster than
/// the count where they are in many loose pieces, so give it some thousands. A triangle takes room for as many
/// more as `extras` has for it, if that is not empty.
std::vector<std::vector<std::uint32_t>> growClusters(std::span<const Triangle> triangles,
                                                     std::span<const std::uint8_t> extras);

}  // namespace myr::builder
