// One block of 4 by 4 texels, and its encoders. They follow the Khronos Data Format Specification.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <ranges>

#include "core/image.h"

namespace myr::blocks {

constexpr std::size_t kBlockTexels = 16;

/// A number for each texel, in rows from the top. Compilers turn plain loops over these into vector instructions.
using PerTexel = std::array<std::int16_t, kBlockTexels>;

inline int sumOf(const PerTexel& values) {
  std::int16_t sum = 0;
  for (const std::int16_t value : values) sum = static_cast<std::int16_t>(sum + value);
  return sum;
}

inline int sumOfProducts(const PerTexel& a, const PerTexel& b) {
  int sum = 0;
  for (std::size_t i = 0; i < kBlockTexels; ++i) sum += a[i] * b[i];
  return sum;
}

/// What `function` gives for the number of each texel.
template <typename Function>
PerTexel perTexel(const Function& function) {
  PerTexel values;
  for (std::size_t i = 0; i < kBlockTexels; ++i) values[i] = static_cast<std::int16_t>(function(i));
  return values;
}

inline int leastOf(const PerTexel& values) {
  std::int16_t least = INT16_MAX;
  for (const std::int16_t value : values) least = std::min(least, value);
  return least;
}

inline int greatestOf(const PerTexel& values) {
  std::int16_t greatest = INT16_MIN;
  for (const std::int16_t value : values) greatest = std::max(greatest, value);
  return greatest;
}

struct TexelBlock {
  const PerTexel& operator[](int channel) const { return channels[static_cast<std::size_t>(channel)]; }
  [[nodiscard]] glm::ivec4 first() const { return {channels[0][0], channels[1][0], channels[2][0], channels[3][0]}; }

  std::array<PerTexel, 4> channels;
  bool flat;  ///< Whether all its texels are the same.
};

/// Sixteen bytes, as two little-endian numbers.
using EncodedBlock = std::array<std::uint64_t, 2>;

/// One way to encode a block.
struct BlockCandidate {
  void consider(const BlockCandidate& other) {
    if (other.error < error) *this = other;
  }

  EncodedBlock bits{};
  int error = std::numeric_limits<int>::max();  ///< Squared, and summed over texels and channels.
};

/// Below this error, which is 45 dB, no dearer mode is tried.
constexpr int kGoodBlockError = 96;

/// Fills a block from its lowest bit up.
class BlockWriter {
 public:
  /// `value` must fit in `count` bits, which are at most 64.
  void put(std::uint32_t count, std::uint64_t value) {
    block_[used_ / 64] |= value << (used_ % 64);
    if (used_ < 64 && used_ + count > 64) block_[1] |= value >> (64 - used_);
    used_ += count;
  }
  void put(std::uint32_t count, int value) { put(count, static_cast<std::uint64_t>(value)); }

  [[nodiscard]] const EncodedBlock& block() const { return block_; }

 private:
  EncodedBlock block_{};
  std::uint32_t used_ = 0;
};

/// Each value takes `bits` bits, which are at most 4, from the lowest up.
inline std::uint64_t packPerTexel(const PerTexel& values, std::uint32_t bits) {
  std::uint64_t packed = 0;
  for (std::uint64_t four : std::bit_cast<std::array<std::uint64_t, 4>>(values) | std::views::reverse) {
    four = (four | (four >> (16 - bits))) & 0x000000FF000000FFU;
    packed = (packed << (4 * bits)) | ((four | (four >> (32 - (2 * bits)))) & 0xFFFFU);
  }
  return packed;
}

/// Only the first eight bytes count.
EncodedBlock encodeBc4Block(const TexelBlock& block);
EncodedBlock encodeBc7Block(const TexelBlock& block);
EncodedBlock encodeAstcBlock(const TexelBlock& block);
EncodedBlock encodeEtc2Block(const TexelBlock& block);

}  // namespace myr::blocks
