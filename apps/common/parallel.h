// Loops on all cores. Those of the apps and of the library's batches share one pool, so that neither starves the other.
#pragma once

#include <myriad/animation.h>

#include <cstdint>
#include <functional>

namespace app {

/// Calls `work` for each index below `count`. A thread takes about `min_range` or more at a time.
void forEachInParallel(std::uint32_t count, const std::function<void(std::uint32_t)>& work,
                       std::uint32_t min_range = 1);

/// For myrCreateWorkers, so that batches run on the same threads.
MyrWorkersDesc describeSharedWorkers();

}  // namespace app
