#pragma once

#include <vector>

#include "builder/patch.h"

namespace myr::builder {

/// Cuts a patch into compact, well-filled clusters. A large patch is cut in parallel, with the same result on any
/// number of threads.
std::vector<Cluster> splitIntoClusters(const Patch& patch);

}  // namespace myr::builder
