#pragma once

#include <algorithm>
#include <span>

namespace myr {

/// Compares two records that have no padding, such as the GPU's.
template <typename Plain>
bool differ(const Plain& a, const Plain& b) {
  return !std::ranges::equal(std::as_bytes(std::span(&a, 1)), std::as_bytes(std::span(&b, 1)));
}

}  // namespace myr
