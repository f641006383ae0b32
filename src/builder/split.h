#pragma once

#include <vector>

#include "builder/patch.h"

namespace myr::builder {

/// Cuts a patch into compact, well-filled clusters. A large patch is cut in parallel, with the same result on any
/// number of threads.
std::vector<Cluster> splitIntoClusters(const Patch& patch);

/// The same, leaving room beside each triangle for as many more as `extras` has for it. Fills in `cluster_of` for each.
std::vector<Cluster> splitIntoClusters(const Patch& patch, std::span<const std::uint8_t> extras,
                                       std::vector<std::uint32_t>& cluster_of);

}  // namespace myr::builder
