#include "core/range_allocator.h"

#include <iterator>

namespace myr {

std::optional<std::uint32_t> RangeAllocator::allocate(std::uint32_t count) {
  const auto fit = by_count_.lower_bound({count, 0});
  if (fit == by_count_.end()) return std::nullopt;
  const auto [size, first] = *fit;
  erase(first, size);
  insert(first + count, size - count);
  return first;
}

void RangeAllocator::release(std::uint32_t first, std::uint32_t count) {
  if (const auto after = count_by_first_.find(first + count); after != count_by_first_.end()) {
    count += after->second;
    erase(after->first, after->second);
  }
  if (const auto next = count_by_first_.lower_bound(first); next != count_by_first_.begin()) {
    const auto [before, size] = *std::prev(next);
    if (before + size == first) {
      erase(before, size);
      first = before;
      count += size;
    }
  }
  insert(first, count);
}

void RangeAllocator::insert(std::uint32_t first, std::uint32_t count) {
  if (count == 0) return;
  count_by_first_.emplace(first, count);
  by_count_.emplace(count, first);
  free_count_ += count;
}

void RangeAllocator::erase(std::uint32_t first, std::uint32_t count) {
  count_by_first_.erase(first);
  by_count_.erase({count, first});
  free_count_ -= count;
}

}  // namespace myr
