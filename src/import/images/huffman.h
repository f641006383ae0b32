// The entropy coding of BasisLZ: canonical Huffman codes as in Deflate (RFC 1951), with larger alphabets.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/file.h"

namespace myr::import::images {

/// From the lowest bit of each byte up. Taking more bits than there are fails.
class BitStream {
 public:
  explicit BitStream(ByteSpan bytes) : bytes_(bytes) {}

  /// Up to 16, which stay in the stream. Those past its end are 0.
  [[nodiscard]] std::uint32_t peek(std::uint32_t count) const;
  /// Up to 16.
  std::uint32_t take(std::uint32_t count);
  /// A number in chunks of `width` bits, the lowest first. A bit after each says whether another follows.
  std::uint64_t takeChunks(std::uint32_t width);

 private:
  ByteSpan bytes_;
  std::size_t taken_ = 0;
};

class HuffmanCode {
 public:
  /// Takes the length of each symbol's code, which are themselves in runs under a Huffman code.
  static HuffmanCode read(BitStream& bits);

  /// Takes one symbol.
  std::uint32_t decode(BitStream& bits) const;

 private:
  static constexpr std::uint32_t kLongest = 16;

  /// A symbol of length 0 has no code.
  explicit HuffmanCode(std::span<const std::uint32_t> lengths);

  std::array<std::uint32_t, kLongest + 1> counts_{};  ///< Of the codes of each length.
  std::vector<std::uint16_t> symbols_;                ///< In the order of their codes.
};

}  // namespace myr::import::images
