#pragma once

#include <algorithm>
#include <cstdint>

namespace myr::streaming {

/// How long to wait before a failed read is tried again. It doubles with each failure, up to about half a minute.
inline std::uint64_t framesToRetry(std::uint32_t earlier_failures) {
  constexpr std::uint64_t kFirstWait = 8;
  constexpr std::uint32_t kMostDoublings = 8;
  return kFirstWait << std::min(earlier_failures, kMostDoublings);
}

}  // namespace myr::streaming
