#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace myr::scene {

/// At most one change for each instance: the GPU applies a list in no order, so a later change replaces an earlier.
template <typename Change>
class ChangeList {
 public:
  void record(const Change& change) {
    if (change.instance >= place_.size()) place_.resize(change.instance + std::size_t{1});
    // A place left from an earlier frame is harmless: it is out of range, or holds another instance.
    std::uint32_t& place = place_[change.instance];
    if (place < changes_.size() && changes_[place].instance == change.instance) {
      changes_[place] = change;
    } else {
      place = static_cast<std::uint32_t>(changes_.size());
      changes_.push_back(change);
    }
  }

  [[nodiscard]] std::span<const Change> changes() const { return changes_; }
  void clear() { changes_.clear(); }

 private:
  std::vector<Change> changes_;
  std::vector<std::uint32_t> place_;
};

}  // namespace myr::scene
