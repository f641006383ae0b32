#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/scene_description.h"
#include "format/cluster.h"

namespace myr::format {

/// Packs a group's clusters into the words that the GPU reads. It reorders each cluster's vertices and triangles,
/// and turns corners within a triangle, but keeps every triangle and its winding. Corners must be distinct.
/// `orders` may be null; it gets, for each cluster, the old number of each vertex that is kept.
std::vector<std::uint32_t> encodePage(std::span<const Cluster> clusters, std::uint32_t attributes,
                                      std::span<const Material> materials,
                                      std::vector<std::vector<std::uint8_t>>* orders = nullptr);

/// A cluster whose vertices and triangles are in their final order.
struct ArrangedCluster {
  Cluster plain;              ///< Its materials, deformations and further UVs are not read: the rest of this has them.
  std::uint32_t surface = 0;  ///< As in its record.
  std::uint32_t range_count = 1;
  std::vector<std::uint32_t> extras;    ///< Its stream of ranges, and its blocks of depth bias and deformations.
  std::vector<std::uint32_t> more_uvs;  ///< Its block of UVs from the third set on.
};

/// The last step of encodePage. It fills in record `index` of `page`, and appends the streams.
void packCluster(const ArrangedCluster& arranged, std::size_t index, std::vector<std::uint32_t>& page);

/// The word of a packed page that holds a cluster's refined group, for when groups are numbered after packing.
inline std::uint32_t& refinedGroupOf(std::span<std::uint32_t> page, std::size_t cluster) {
  return page[(cluster * layout::kSlotWords) + (offsetof(layout::Cluster, refined) / 4)];
}

}  // namespace myr::format
