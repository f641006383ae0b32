#include "import/images/huffman.h"

#include <numeric>

#include "core/error.h"

namespace myr::import::images {

std::uint32_t BitStream::peek(std::uint32_t count) const {
  const ByteSpan rest = bytes_.subspan(taken_ / 8);
  std::uint32_t window = 0;
  for (std::size_t i = 0; i < 3 && i < rest.size(); ++i) window |= std::to_integer<std::uint32_t>(rest[i]) << (8 * i);
  return (window >> (taken_ % 8)) % (1U << count);
}

std::uint32_t BitStream::take(std::uint32_t count) {
  checkData(taken_ + count <= 8 * bytes_.size(), "its coded data ends too soon");
  const std::uint32_t bits = peek(count);
  taken_ += count;
  return bits;
}

std::uint64_t BitStream::takeChunks(std::uint32_t width) {
  std::uint64_t number = 0;
  for (std::uint32_t shift = 0; shift < 32; shift += width) {
    number |= std::uint64_t{take(width)} << shift;
    if (take(1) == 0) return number;
  }
  fail(ErrorCode::kBadData, "the length of a run has over 32 bits");
}

HuffmanCode::HuffmanCode(std::span<const std::uint32_t> lengths) {
  std::uint32_t space = 0;
  for (const std::uint32_t length : lengths) {
    if (length == 0) continue;
    ++counts_[length];
    space += 1U << (kLongest - length);
  }
  checkData(space <= 1U << kLongest, "a Huffman table has more codes than fit");

  std::array<std::uint32_t, kLongest + 1> places{};
  std::exclusive_scan(counts_.begin(), counts_.end(), places.begin(), 0U);
  symbols_.resize(places.back() + counts_.back());
  for (std::size_t symbol = 0; symbol < lengths.size(); ++symbol) {
    if (lengths[symbol] > 0) symbols_[places[lengths[symbol]]++] = static_cast<std::uint16_t>(symbol);
  }
}

HuffmanCode HuffmanCode::read(BitStream& bits) {
  struct Run {
    bool repeats;  ///< The length before it. Other runs are of zeros.
    std::uint32_t least;
    std::uint32_t extra_bits;
  };
  // The symbols that follow the lengths from 0 to 16.
  constexpr std::array<Run, 4> kRuns{{{false, 3, 3}, {false, 11, 7}, {true, 3, 2}, {true, 7, 7}}};
  constexpr std::array<std::uint8_t, 21> kOrder{17, 18, 19, 20, 0,  8, 7,  9, 6,  10, 5,
                                                11, 4,  12, 3,  13, 2, 14, 1, 15, 16};

  const std::uint32_t symbol_count = bits.take(14);
  std::vector<std::uint32_t> lengths;
  if (symbol_count == 0) return HuffmanCode(lengths);

  const std::uint32_t listed = bits.take(5);
  checkData(listed <= kOrder.size(), "a Huffman table is corrupt");
  std::array<std::uint32_t, kOrder.size()> inner_lengths{};
  for (std::size_t i = 0; i < listed; ++i) inner_lengths[kOrder[i]] = bits.take(3);
  const HuffmanCode inner(inner_lengths);

  while (lengths.size() < symbol_count) {
    const std::uint32_t symbol = inner.decode(bits);
    if (symbol <= kLongest) {
      lengths.push_back(symbol);
      continue;
    }
    const Run& run = kRuns[symbol - kLongest - 1];
    const std::uint32_t length = run.repeats && !lengths.empty() ? lengths.back() : 0;
    checkData(length > 0 || !run.repeats, "a Huffman table is corrupt");
    lengths.insert(lengths.end(), run.least + bits.take(run.extra_bits), length);
  }
  checkData(lengths.size() == symbol_count, "a Huffman table is corrupt");
  return HuffmanCode(lengths);
}

std::uint32_t HuffmanCode::decode(BitStream& bits) const {
  // The codes of a length are consecutive numbers, which follow on from those that are a bit shorter.
  const std::uint32_t window = bits.peek(kLongest);
  std::uint32_t rank = 0;
  std::uint32_t shorter = 0;
  for (std::uint32_t length = 1; length <= kLongest; ++length) {
    rank = (2 * rank) + ((window >> (length - 1)) & 1U);
    if (rank < counts_[length]) {
      bits.take(length);
      return symbols_[shorter + rank];
    }
    rank -= counts_[length];
    shorter += counts_[length];
  }
  fail(ErrorCode::kBadData, "its coded data has a code that is in no table");
}

}  // namespace myr::import::images
