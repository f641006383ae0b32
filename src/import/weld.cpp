// meshoptimizer does this on one thread, which on a large scan would take longer than the build does on many.
#include "import/weld.h"

#include <algorithm>
#include <atomic>
#include <bit>

#include "import/hash.h"
#include "import/mesh_parts.h"
#include "import/parallel.h"

namespace myr::import {
namespace {

/// A hash table that many threads fill at once. Equal rows share a slot, which ends up with the first of them
/// whichever thread came first.
class RowTable {
 public:
  RowTable(std::span<const ByteSpan> columns, std::size_t count)
      : slots_(std::min(std::bit_ceil(std::uint64_t{count} + (count / 2)), std::uint64_t{1} << 32U)) {
    for (const ByteSpan bytes : columns) columns_.push_back({.bytes = bytes, .width = bytes.size() / count});
  }

  /// Returns the row's slot.
  std::uint32_t insert(std::uint32_t row) {
    std::uint64_t slot = 0;
    for (const Column& column : columns_) slot = hashBytes(column.at(row), slot);
    for (std::uint64_t step = 1;; slot += step++) {
      slot &= slots_.size() - 1;
      std::uint32_t held = slots_[slot].load(std::memory_order_relaxed);
      while (held == kEmpty || areEqual(held - 1, row)) {
        if ((held != kEmpty && held <= row) || slots_[slot].compare_exchange_weak(held, row + 1)) {
          return static_cast<std::uint32_t>(slot);
        }
      }
    }
  }

  [[nodiscard]] std::uint32_t rowIn(std::uint32_t slot) const {
    return slots_[slot].load(std::memory_order_relaxed) - 1;
  }

 private:
  static constexpr std::uint32_t kEmpty = 0;

  struct Column {
    ByteSpan bytes;
    std::size_t width;

    [[nodiscard]] ByteSpan at(std::size_t row) const { return bytes.subspan(row * width, width); }
  };

  [[nodiscard]] bool areEqual(std::size_t a, std::size_t b) const {
    return std::ranges::all_of(columns_, [&](const Column& column) {
      return std::memcmp(column.at(a).data(), column.at(b).data(), column.width) == 0;
    });
  }

  std::vector<Column> columns_;
  std::vector<std::atomic<std::uint32_t>> slots_;  ///< A row, plus one.
};

/// Gives the triangles new numbers for their vertices, and returns the old number of each.
std::vector<std::uint32_t> renumber(std::span<glm::uvec3> triangles, std::span<const std::uint32_t> first_equal) {
  std::vector<std::uint32_t> new_numbers(first_equal.size(), kNone);
  std::vector<std::uint32_t> old_numbers;
  old_numbers.reserve(first_equal.size());
  for (glm::uvec3& triangle : triangles) {
    for (int corner = 0; corner < 3; ++corner) {
      const std::uint32_t old = first_equal[triangle[corner]];
      if (new_numbers[old] == kNone) {
        new_numbers[old] = static_cast<std::uint32_t>(old_numbers.size());
        old_numbers.push_back(old);
      }
      triangle[corner] = new_numbers[old];
    }
  }
  return old_numbers;
}

}  // namespace

std::vector<std::uint32_t> findFirstEqual(std::span<const ByteSpan> columns, std::size_t count) {
  if (count == 0) return {};
  RowTable table(columns, count);
  std::vector<std::uint32_t> found(count);
  forRanges(count, [&](std::size_t begin, std::size_t end) {
    for (std::size_t row = begin; row < end; ++row) {
      found[row] = table.insert(static_cast<std::uint32_t>(row));
    }
  });
  forRanges(count, [&](std::size_t begin, std::size_t end) {
    for (std::size_t row = begin; row < end; ++row) found[row] = table.rowIn(found[row]);
  });
  return found;
}

void weld(TriangleMesh& mesh) {
  std::vector<ByteSpan> columns;
  forEachAttribute(mesh, [&](const auto& values) { columns.push_back(std::as_bytes(std::span(values))); });
  const std::vector<std::uint32_t> kept = renumber(mesh.triangles, findFirstEqual(columns, mesh.positions.size()));
  forEachAttribute(mesh, [&]<typename T>(std::vector<T>& values) {
    std::vector<T> welded(kept.size());
    forRanges(kept.size(), [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) welded[i] = values[kept[i]];
    });
    values = std::move(welded);
  });
}

}  // namespace myr::import
