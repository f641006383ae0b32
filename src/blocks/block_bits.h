#pragma once

#include <cstdint>
#include <cstring>

#include "core/file.h"

namespace myr::blocks {

/// Little-endian. The block must hold it.
template <typename T>
T numberInBlock(ByteSpan bytes, std::size_t offset) {
  T number{};
  std::memcpy(&number, bytes.subspan(offset, sizeof number).data(), sizeof number);
  return number;
}

/// The bits of a block of 16 bytes, from the lowest of its first byte on.
class BlockBits {
 public:
  explicit BlockBits(ByteSpan bytes)
      : low_(numberInBlock<std::uint64_t>(bytes, 0)), high_(numberInBlock<std::uint64_t>(bytes, 8)) {}

  /// Up to 31.
  std::uint32_t take(std::uint32_t count) {
    if (count == 0) return 0;
    const auto taken = static_cast<std::uint32_t>(low_ % (1U << count));
    low_ = (low_ >> count) | (high_ << (64 - count));
    high_ >>= count;
    return taken;
  }

 private:
  std::uint64_t low_;
  std::uint64_t high_;
};

}  // namespace myr::blocks
