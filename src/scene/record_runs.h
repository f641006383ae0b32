#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "core/error.h"
#include "core/range_allocator.h"

namespace myr::scene {

/// Shares out a buffer on the GPU that grows as it is needed. Record 0 is never used. A run that ends is not reused
/// within the same batch of changes, so the writes of one batch never overlap.
class RecordRuns {
  struct Release {
    std::uint32_t first;
    std::uint32_t count;
    void operator()(RecordRuns* runs) const { runs->ended_.emplace_back(first, count); }
  };

 public:
  /// It must not outlive its RecordRuns.
  using Run = std::unique_ptr<RecordRuns, Release>;

  /// `kind` names the records in messages, and must be a literal.
  RecordRuns(std::uint32_t most, const char* kind) : free_(1, most), kind_(kind) {}
  RecordRuns(RecordRuns&&) = delete;

  static std::uint32_t firstOf(const Run& run) { return run.get_deleter().first; }

  Run allocate(std::size_t count) {
    const auto size = static_cast<std::uint32_t>(std::max<std::size_t>(count, 1));
    ended_.reserve(std::bit_ceil(runs_ + 1));  // so that ending a run never allocates
    const std::optional<std::uint32_t> first = free_.allocate(size);
    if (!first) fail(ErrorCode::kOutOfMemory, "there is no room for more {}", kind_);
    extent_ = std::max(extent_, *first + size);
    ++runs_;
    return {this, {*first, size}};
  }

  void endBatch() {
    while (!ended_.empty()) {
      const auto [first, count] = ended_.back();
      ended_.pop_back();
      --runs_;
      free_.release(first, count);
    }
  }

  /// How many records the GPU must have room for.
  [[nodiscard]] std::uint32_t extent() const { return extent_; }

 private:
  RangeAllocator free_;
  const char* kind_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> ended_;
  std::size_t runs_ = 0;  ///< In use, or ended in this batch.
  std::uint32_t extent_ = 0;
};

}  // namespace myr::scene
