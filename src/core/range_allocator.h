#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <utility>

namespace myr {

/// Hands out runs of indices by best fit, and joins neighbours as they come back.
class RangeAllocator {
 public:
  RangeAllocator(std::uint32_t first, std::uint32_t count) { release(first, count); }

  std::optional<std::uint32_t> allocate(std::uint32_t count);
  void release(std::uint32_t first, std::uint32_t count);
  [[nodiscard]] std::uint32_t freeCount() const { return free_count_; }

 private:
  void insert(std::uint32_t first, std::uint32_t count);
  void erase(std::uint32_t first, std::uint32_t count);

  std::map<std::uint32_t, std::uint32_t> count_by_first_;
  std::set<std::pair<std::uint32_t, std::uint32_t>> by_count_;  ///< Count, then first.
  std::uint32_t free_count_ = 0;
};

}  // namespace myr
