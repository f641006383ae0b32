#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <tuple>
#include <vector>

#include "core/image.h"

namespace myr::format {

/// The bands of format 1 that were decoded last. A tile spans several, and shares them with all others of its row. Any
/// thread may use it, and for any number of files.
class BandCache {
 public:
  using Texels = std::shared_ptr<const std::vector<glm::u8vec4>>;
  /// All that a band's texels depend on: its checksum, its image's width and height, its page and its planes.
  using Key = std::tuple<std::uint64_t, std::uint32_t, std::uint32_t, std::uint32_t, std::uint32_t>;

  /// Null if it is not here.
  Texels find(const Key& key) {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find(bands_, key, &Band::first);
    return found != bands_.end() ? found->second : nullptr;
  }

  void add(const Key& key, Texels texels) {
    const std::scoped_lock lock(mutex_);
    if (bands_.size() == kMostBands) bands_.pop_front();
    bands_.emplace_back(key, std::move(texels));
  }

 private:
  using Band = std::pair<Key, Texels>;
  /// Of a megabyte each, at most.
  static constexpr std::size_t kMostBands = 24;

  std::mutex mutex_;
  std::deque<Band> bands_;
};

}  // namespace myr::format
