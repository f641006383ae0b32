#pragma once

#include <cstdint>
#include <memory_resource>
#include <vector>

#include "scene/change_list.h"

namespace myr::scene {

/// Fails unless they are finite.
void checkValues(const layout::Values& values);

/// The host's numbers for each instance, by its index. It takes no memory until some are set. Not thread-safe.
class Values {
 public:
  /// Both must outlive this.
  Values(ChangeLog& log, std::pmr::memory_resource* memory) : log_(&log), entries_(memory) {}

  /// `is_new` if the instance was added in this batch, and so had no values a frame ago.
  void set(std::uint32_t instance, const layout::Values& values, bool is_new);
  void copy(std::uint32_t from, std::uint32_t to_new);
  /// For an instance that takes the place of one that was removed.
  void clear(std::uint32_t instance);
  [[nodiscard]] bool isUsed() const { return !entries_.empty(); }

 private:
  struct Entry {
    layout::Values values{};
    ChangePlace change;
  };

  [[nodiscard]] bool wasSet(std::uint32_t instance) const {
    return instance < entries_.size() && entries_[instance].change.batch() != 0;
  }

  ChangeLog* log_;
  std::pmr::vector<Entry> entries_;
};

}  // namespace myr::scene
