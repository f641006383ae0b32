#pragma once

#include <algorithm>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include "layout/changes.h"
#include "layout/geometry.h"

namespace myr::streaming {

/// One frame's writes to the pool. They never overlap, so the GPU may make them in any order. The renderer gives it
/// memory that the GPU can read, so nothing is copied again.
struct Upload {
  explicit Upload(std::pmr::memory_resource* memory) : words(memory), writes(memory) {}

  template <typename T>
  void write(std::uint32_t slot, std::span<const T> values, std::uint32_t offset_in_slot = 0) {
    const auto count = static_cast<std::uint32_t>(values.size_bytes() / 4);
    for (std::uint32_t done = 0; done < count; done += layout::kMostWriteWords) {
      writes.push_back({.source = static_cast<std::uint32_t>(words.size()) + done,
                        .target = (slot * layout::kSlotWords) + (offset_in_slot / 4) + done,
                        .count = std::min(count - done, layout::kMostWriteWords)});
    }
    words.resize(words.size() + count);
    std::ranges::copy(std::as_bytes(values), std::as_writable_bytes(std::span(words).last(count)).begin());
  }

  std::pmr::vector<std::uint32_t> words;
  std::pmr::vector<layout::PoolWrite> writes;
};

}  // namespace myr::streaming
