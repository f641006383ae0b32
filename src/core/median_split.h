#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "core/math.h"

namespace myr {

/// Moves the items that pass `test` to the front, and counts them. It is Lomuto's scheme with no branch on the test,
/// which no processor could predict.
template <typename Item, typename Test>
std::size_t moveToFront(std::span<Item> items, const Test& test) {
  std::size_t count = 0;
  for (Item& item : items) {
    const bool passes = test(item);
    std::swap(item, items[count]);
    count += passes ? 1 : 0;
  }
  return count;
}

/// Reorders `items` so that the first `count` lie on one side of a plane across the longest axis of their centres, and
/// returns that axis. It is a few times as fast as std::nth_element, and gives one order with every standard library.
template <typename Item, typename CenterOf>
int splitInSpace(std::span<Item> items, std::size_t count, const CenterOf& center_of) {
  Box bounds;
  for (const Item& item : items) bounds.add(center_of(item));
  const int axis = bounds.longestAxis();
  const auto key = [&](const Item& item) { return center_of(item)[axis]; };

  std::uint32_t random = 0;
  while (count > 0 && count < items.size()) {
    random += 0x9E3779B9U;
    const float pivot = key(items[(std::uint64_t{random} * items.size()) >> 32U]);
    std::size_t below = moveToFront(items, [&](const Item& item) { return key(item) < pivot; });
    if (below == 0) {
      below = moveToFront(items, [&](const Item& item) { return !(pivot < key(item)); });
      if (count <= below) break;
    }
    if (count < below) {
      items = items.first(below);
    } else {
      items = items.subspan(below);
      count -= below;
    }
  }
  return axis;
}

}  // namespace myr
