#pragma once

#include <cstddef>
#include <span>

#include "core/lanes.h"

namespace myr {

/// Starts to fetch each line of the cache that `values` lie in.
template <typename T>
void prefetchAll(std::span<const T> values) {
  constexpr std::size_t kLineBytes = 64;
  const std::span bytes = std::as_bytes(values);
  for (std::size_t i = 0; i < bytes.size(); i += kLineBytes) prefetch(&bytes[i]);
}

}  // namespace myr
