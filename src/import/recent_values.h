#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "core/scene_description.h"
#include "import/hash.h"

namespace myr::import {

/// Lets a reader share most of the vertices that its format repeats, which would otherwise take six times the memory.
/// A value that has been forgotten is added again, and cleaning welds the two.
class RecentValues {
 public:
  /// `expected` is about how many values differ.
  explicit RecentValues(std::uint64_t expected)
      : slots_(std::bit_ceil(std::clamp<std::uint64_t>(2 * expected, 1, kMostSlots)), kNone) {}

  /// The place of `value` in `values`: its end, if it is new. The caller must then add it.
  template <typename Value>
  std::uint32_t placeOf(const std::type_identity_t<Value>& value, const std::vector<Value>& values) {
    std::uint32_t& slot = slots_[hashBytes(std::as_bytes(std::span(&value, 1))) & (slots_.size() - 1)];
    if (slot == kNone || values[slot] != value) slot = static_cast<std::uint32_t>(values.size());
    return slot;
  }

 private:
  static constexpr std::uint64_t kMostSlots = std::uint64_t{1} << 27U;

  std::vector<std::uint32_t> slots_;
};

}  // namespace myr::import
