#pragma once

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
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

/// Sorts up to `N` items by counting those below each, which compilers do several at a time and with no branch.
template <std::size_t N, typename Item, typename Key>
void sortFew(std::span<Item> items, const Key& key) {
  // As whole numbers, which have an order even if they are not numbers as floats.
  std::array<std::int32_t, N> keys{};
  keys.fill(std::numeric_limits<std::int32_t>::max());
  for (std::size_t i = 0; i < items.size(); ++i) {
    const auto bits = std::bit_cast<std::int32_t>(static_cast<float>(key(items[i])));
    keys[i] = bits ^ ((bits >> 31) & std::numeric_limits<std::int32_t>::max());
  }
  std::array<std::int32_t, N> below{};
  for (std::size_t i = 0; i < items.size(); ++i) {
    for (std::size_t other = 0; other < N; ++other) below[other] += keys[i] < keys[other] ? 1 : 0;
  }
  std::array<Item, N> sorted;
  std::array<std::uint8_t, N> equals{};
  for (std::size_t i = 0; i < items.size(); ++i) {
    const auto place = static_cast<std::size_t>(below[i]);
    sorted[place + equals[place]++] = items[i];
  }
  std::copy_n(sorted.begin(), items.size(), items.begin());
}

/// Reorders `items` so that the first `count` lie on one side of a plane across the longest axis of their centres, and
/// returns that axis. It is a few times as fast as std::nth_element, and gives one order with every standard library.
template <typename Item, typename CenterOf>
int splitInSpace(std::span<Item> items, std::size_t count, const CenterOf& center_of) {
  Box bounds;
  for (const Item& item : items) bounds.add(center_of(item));
  const int axis = bounds.longestAxis();
  const auto key = [&](const Item& item) { return glm::value_ptr(center_of(item))[axis]; };

  std::uint32_t random = 0;
  while (count > 0 && count < items.size()) {
    if (constexpr std::size_t kFew = 16; items.size() <= kFew) {
      sortFew<kFew>(items, key);
      break;
    }
    const auto draw = [&] { return key(items[(std::uint64_t{random += 0x9E3779B9U} * items.size()) >> 32U]); };
    const std::array<float, 3> drawn{draw(), draw(), draw()};
    const float pivot = std::max(std::min(drawn[0], drawn[1]), std::min(std::max(drawn[0], drawn[1]), drawn[2]));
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
