#include "common/parallel.h"

#include <tbb/parallel_for.h>

namespace app {
namespace {

template <typename Body>
void forEachRange(std::uint32_t count, std::uint32_t min_range, const Body& body) {
  // TBB halves whatever is longer than its grain.
  using Range = tbb::blocked_range<std::uint32_t>;
  tbb::parallel_for(Range(0, count, (2 * min_range) - 1),
                    [&](const Range& range) { body(range.begin(), range.end()); });
}

void runBatch(void* /*user*/, MyrRangeTask task, void* context, std::uint32_t count, std::uint32_t min_range) {
  forEachRange(count, min_range, [&](std::uint32_t begin, std::uint32_t end) { task(context, begin, end); });
}

}  // namespace

void forEachInParallel(std::uint32_t count, const std::function<void(std::uint32_t)>& work, std::uint32_t min_range) {
  forEachRange(count, min_range, [&](std::uint32_t begin, std::uint32_t end) {
    for (std::uint32_t i = begin; i < end; ++i) work(i);
  });
}

MyrWorkersDesc describeSharedWorkers() { return {.struct_size = sizeof(MyrWorkersDesc), .parallel_for = runBatch}; }

}  // namespace app
