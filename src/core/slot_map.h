#pragma once

#include <bit>
#include <cstdint>
#include <memory_resource>
#include <random>
#include <vector>

#include "core/error.h"

namespace myr {

/// Values behind ids that go stale safely: an id is an index and a generation, and is never zero.
template <typename T>
class SlotMap {
 public:
  /// `kind` names a value in messages, and must be a literal.
  explicit SlotMap(const char* kind, std::pmr::memory_resource* memory = std::pmr::new_delete_resource())
      : kind_(kind), slots_(memory), free_(memory) {}

  static std::uint32_t indexOf(std::uint64_t id) { return static_cast<std::uint32_t>(id); }

  [[nodiscard]] std::size_t size() const { return slots_.size() - free_.size(); }
  /// One past the highest index that was ever in use.
  [[nodiscard]] std::uint32_t extent() const { return static_cast<std::uint32_t>(slots_.size()); }

  std::uint64_t insert(T value) {
    if (free_.empty()) {
      free_.reserve(std::bit_ceil(slots_.size() + 1));  // so that erasing never allocates
      slots_.push_back({.generation = first_generation_});
      free_.push_back(extent() - 1);
    }
    const std::uint32_t index = free_.back();
    free_.pop_back();
    slots_[index].value = std::move(value);
    ++slots_[index].generation;
    return idAt(index);
  }

  T& at(std::uint64_t id) {
    if (!contains(id)) [[unlikely]] {
      fail(ErrorCode::kStaleId, "{} id {:#x} is stale, or was never valid", kind_, id);
    }
    return slots_[indexOf(id)].value;
  }

  /// The value at an index below extent(), whether in use or not.
  T& atIndex(std::uint32_t index) { return slots_[index].value; }

  /// To prefetch; null for some ids that are not valid.
  [[nodiscard]] const void* addressOf(std::uint64_t id) const {
    return indexOf(id) < slots_.size() ? &slots_[indexOf(id)] : nullptr;
  }

  /// The id of an index that is in use.
  [[nodiscard]] std::uint64_t idAt(std::uint32_t index) const {
    return std::uint64_t{slots_[index].generation} << 32U | index;
  }

  [[nodiscard]] bool contains(std::uint64_t id) const {
    const auto generation = static_cast<std::uint32_t>(id >> 32U);
    return indexOf(id) < slots_.size() && generation % 2 == 1 && slots_[indexOf(id)].generation == generation;
  }

  void erase(std::uint64_t id) {
    T& value = at(id);
    free_.push_back(indexOf(id));
    value = T{};
    ++slots_[indexOf(id)].generation;
  }

 private:
  struct Slot {
    T value{};
    std::uint32_t generation = 0;  ///< Odd while in use.
  };

  const char* kind_;
  /// Random, so that an id from another map is all but sure to be refused.
  std::uint32_t first_generation_ = std::random_device{}() << 1U;
  std::pmr::vector<Slot> slots_;
  std::pmr::vector<std::uint32_t> free_;
};

}  // namespace myr
