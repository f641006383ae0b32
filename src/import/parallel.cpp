#include "import/parallel.h"

#include <tbb/parallel_for.h>

namespace myr::import {

void forRanges(std::size_t count, const std::function<void(std::size_t begin, std::size_t end)>& work) {
  constexpr std::size_t kGrain = std::size_t{1} << 14U;
  if (count <= kGrain) {
    work(0, count);
    return;
  }
  using Range = tbb::blocked_range<std::size_t>;
  tbb::parallel_for(Range(0, count, kGrain), [&](const Range& range) { work(range.begin(), range.end()); });
}

}  // namespace myr::import
