#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "core/file.h"
#include "layout/geometry.h"

namespace myr::streaming {

/// One frame's writes to the pool. They never overlap, so the GPU may make them in any order.
struct Upload {
  struct Write {
    std::uint64_t source = 0;  ///< Offset in `bytes`.
    std::uint64_t target = 0;  ///< Offset in the pool.
    std::uint64_t size = 0;
  };

  Bytes bytes;
  std::vector<Write> writes;

  template <typename T>
  void write(std::uint32_t slot, std::span<const T> values, std::size_t offset_in_slot = 0) {
    if (values.empty()) return;
    const ByteSpan added = std::as_bytes(values);
    writes.push_back({bytes.size(), (std::uint64_t{slot} * layout::kSlotBytes) + offset_in_slot, added.size()});
    bytes.insert(bytes.end(), added.begin(), added.end());
  }
};

}  // namespace myr::streaming
