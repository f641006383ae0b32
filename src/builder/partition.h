#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "builder/patch.h"

namespace myr::builder {

struct Partition {
  std::vector<std::uint32_t> members;  ///< Indices of clusters; at most layout::kMaxChildren.
  /// The positions that it shares with other partitions, which must not move. The mesh's own open border is not
  /// among them: locking that would never let the mesh reach one cluster.
  std::vector<glm::vec3> border;
};

/// Gathers neighbouring clusters into the sets that are simplified together. None has more than `limit`, or 4 if that
/// is more. Any of `locked` that a partition has is on its border.
std::vector<Partition> partitionClusters(std::span<const Cluster* const> clusters, std::size_t limit,
                                         std::span<const glm::vec3> locked);

}  // namespace myr::builder
