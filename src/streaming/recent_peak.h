#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "layout/view.h"

namespace myr::streaming {

/// The highest priority that a group has had over the latest round of prefetch traversals. Each frame prefetches for
/// other instances of its mesh, so no one frame tells how much it matters. Epochs are as in Residency, and never fall.
class RecentPeak {
 public:
  void note(std::uint64_t epoch, float priority) {
    const std::uint64_t span = epoch / kSpanEpochs;
    for (std::uint64_t i = 0; i < std::min(span - latest_span_, kSpans); ++i) peaks_[(span - i) % kSpans] = 0.0F;
    latest_span_ = span;
    peaks_[span % kSpans] = std::max(peaks_[span % kSpans], priority);
  }

  /// Zero once a round has passed it over.
  [[nodiscard]] float at(std::uint64_t epoch) const {
    const std::uint64_t age = (epoch / kSpanEpochs) - latest_span_;
    float peak = 0.0F;
    for (std::uint64_t i = 0; age + i < kSpans; ++i)
      peak = std::max(peak, peaks_[(latest_span_ + kSpans - i) % kSpans]);
    return peak;
  }

 private:
  static constexpr std::uint64_t kSpanEpochs = 4;
  /// A whole round, and the span that has begun since.
  static constexpr std::uint64_t kSpans = (layout::kPrefetchTurns / kSpanEpochs) + 1;

  std::array<float, kSpans> peaks_{};  ///< A ring.
  std::uint64_t latest_span_ = 0;
};

}  // namespace myr::streaming
