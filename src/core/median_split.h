#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "core/math.h"

namespace myr {

/// Reorders `items` so that the first `count` lie on one side of a plane across the longest axis of their centres.
template <typename Item, typename CenterOf>
void splitInSpace(std::span<Item> items, std::size_t count, const CenterOf& center_of) {
  Box bounds;
  for (const Item& item : items) bounds.add(center_of(item));
  const int axis = bounds.longestAxis();
  std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(count), {},
                           [&](const Item& item) { return center_of(item)[axis]; });
}

}  // namespace myr
