// The entropy coder of tiles: Duda's rANS, from "Asymmetric numeral systems" (2013). A tile is too small to learn
// probabilities or to store them, so each of its contexts names one of a fixed family of distributions.
//
// The writer and the reader have the same calls, so that one template describes a tile to both. Each call returns the
// number that was coded, and the reader ignores the one that it is given.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "core/error.h"
#include "core/file.h"

namespace myr::format {

/// Numbers below 8 have a symbol each, and each octave up to 2047 shares one.
constexpr std::uint32_t kTileSymbols = 16;
constexpr std::array<std::uint16_t, kTileSymbols> kLeastOfSymbol{0, 1,  2,  3,  4,   5,   6,   7,
                                                                 8, 16, 32, 64, 128, 256, 512, 1024};
constexpr std::array<std::uint8_t, kTileSymbols> kBitsAfterSymbol{0, 0, 0, 0, 0, 0, 0, 0, 3, 4, 5, 6, 7, 8, 9, 10};

constexpr std::uint32_t kSlotBits = 10;
constexpr std::uint32_t kSymbolSlots = 1U << kSlotBits;
constexpr std::uint32_t kLeastCoderState = 1U << 16U;

/// Each symbol owns a run of slots, as long as it is likely.
struct SymbolDistribution {
  std::array<std::uint16_t, kTileSymbols> first_slot{};
  std::array<std::uint16_t, kTileSymbols> slots{};
  std::array<std::uint8_t, kSymbolSlots> symbol_at{};
};

class SymbolWriter {
 public:
  static constexpr bool kReads = false;

  explicit SymbolWriter(std::uint32_t contexts) : contexts_(contexts) {}

  /// Call before each run of up to 256 numbers.
  void prepare();

  /// Up to 16 bits, as they are.
  std::uint32_t bits(std::uint32_t count, std::uint32_t value) {
    pending_ |= std::uint64_t{value} << (bit_count_ % 8);
    std::memcpy(&plain_[bit_count_ / 8], &pending_, sizeof pending_);
    pending_ >>= ((bit_count_ % 8) + count) & ~std::size_t{7};
    bit_count_ += count;
    return value;
  }

  /// From 0 to 2047.
  int number(std::uint32_t context, int value) {
    const auto magnitude = static_cast<std::uint32_t>(value);
    const std::uint32_t symbol = put(context, magnitude);
    bits(kBitsAfterSymbol[symbol], magnitude - kLeastOfSymbol[symbol]);
    return value;
  }

  /// From -2047 to 2047.
  int signedNumber(std::uint32_t context, int value) {
    const auto magnitude = static_cast<std::uint32_t>(std::abs(value));
    const std::uint32_t symbol = put(context, magnitude);
    bits(kBitsAfterSymbol[symbol] + (symbol != 0 ? 1U : 0U),
         ((magnitude - kLeastOfSymbol[symbol]) << 1U) | (value < 0 ? 1U : 0U));
    return value;
  }

  void appendTo(Bytes& stored) const;

 private:
  std::uint32_t put(std::uint32_t context, std::uint32_t magnitude) {
    const std::uint32_t symbol = magnitude < 8 ? magnitude : static_cast<std::uint32_t>(std::bit_width(magnitude)) + 4;
    tokens_[token_count_++] = static_cast<std::uint16_t>((context * kTileSymbols) + symbol);
    return symbol;
  }

  std::uint32_t contexts_;
  std::vector<std::uint16_t> tokens_;  ///< A context and a symbol each.
  std::size_t token_count_ = 0;
  Bytes plain_;
  std::size_t bit_count_ = 0;
  std::uint64_t pending_ = 0;  ///< The bits of the byte that is not yet full.
};

/// What a SymbolWriter appended, laid out for reading.
struct SymbolStreams {
  SymbolStreams(ByteSpan stored, std::uint32_t contexts);

  Bytes padded;  ///< With room for a run of numbers past the end, so that reading one needs no check.
  std::vector<const SymbolDistribution*> distributions;  ///< For each context.
  std::uint32_t first_state = 0;
  std::size_t first_word = 0;  ///< In bytes, as are the ends.
  std::size_t words_end = 0;
  std::size_t first_bit = 0;
  std::size_t bits_end = 0;
};

/// A place in SymbolStreams. It is small, so that a loop can keep a copy in registers.
class SymbolReader {
 public:
  static constexpr bool kReads = true;

  explicit SymbolReader(const SymbolStreams& streams)
      : streams_(&streams),
        bytes_(streams.padded.data()),
        distributions_(streams.distributions.data()),
        word_(streams.first_word),
        bit_(streams.first_bit),
        state_(streams.first_state) {}

  /// Call before each run of up to 256 numbers.
  void prepare() const {
    checkData(word_ <= streams_->words_end && bit_ <= 8 * streams_->bits_end, "corrupt: the tile ends early");
  }

  std::uint32_t bits(std::uint32_t count, std::uint32_t /*value*/ = 0) {
    const std::uint32_t value = (load<std::uint32_t>(bit_ / 8) >> (bit_ % 8)) & ((1U << count) - 1);
    bit_ += count;
    return value;
  }

  int number(std::uint32_t context, int /*value*/) {
    const std::uint32_t symbol = take(context);
    return static_cast<int>(kLeastOfSymbol[symbol] + bits(kBitsAfterSymbol[symbol]));
  }

  int signedNumber(std::uint32_t context, int /*value*/) {
    const std::uint32_t symbol = take(context);
    const std::uint32_t rest = bits(kBitsAfterSymbol[symbol] + (symbol != 0 ? 1U : 0U));
    const std::uint32_t negative = rest & 1U;
    return static_cast<int>(((kLeastOfSymbol[symbol] + (rest >> 1U)) ^ (0U - negative)) + negative);
  }

  /// Fails unless all was read, and no more.
  void finish() const {
    checkData(state_ == kLeastCoderState && word_ == streams_->words_end && (bit_ + 7) / 8 == streams_->bits_end,
              "corrupt: the tile does not end where it should");
  }

 private:
  template <typename Number>
  [[nodiscard]] Number load(std::size_t offset) const {
    Number value;
    std::memcpy(&value, bytes_ + offset, sizeof value);
    return value;
  }

  std::uint32_t take(std::uint32_t context) {
    const SymbolDistribution& distribution = *distributions_[context];
    const std::uint32_t slot = state_ % kSymbolSlots;
    const std::uint32_t symbol = distribution.symbol_at[slot];
    state_ = (distribution.slots[symbol] * (state_ >> kSlotBits)) + slot - distribution.first_slot[symbol];
    // As arithmetic, because a branch here could not be predicted.
    const std::uint32_t low = state_ < kLeastCoderState ? 1 : 0;
    state_ = (state_ << (16 * low)) | (load<std::uint16_t>(word_) & (0U - low));
    word_ += std::size_t{2} * low;
    return symbol;
  }

  const SymbolStreams* streams_;
  const std::byte* bytes_;
  const SymbolDistribution* const* distributions_;
  std::size_t word_;
  std::size_t bit_;
  std::uint32_t state_;
};

}  // namespace myr::format
