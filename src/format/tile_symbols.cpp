#include "format/tile_symbols.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace myr::format {
namespace {

constexpr std::uint32_t kChoiceBits = 6;
constexpr std::size_t kDistributions = 1U << kChoiceBits;
constexpr std::size_t kNumbersInRun = 256;
/// A number takes at most one word and 11 plain bits. The rest is for loads and stores of whole words.
constexpr std::size_t kBytesOfRun = (2 * kNumbersInRun) + 16;
constexpr std::size_t kStreamHeaderBytes = 6;
constexpr float kCostOfBit = 64.0F;

using SymbolCounts = std::array<std::uint32_t, kTileSymbols>;

/// How many slots each symbol gets. Distribution 0 is certain of zero. The others are Lomax distributions of growing
/// scale, which have by turns a heavy tail and one that is nearly geometric.
std::array<std::uint16_t, kTileSymbols> shareSlots(std::size_t number) {
  if (number == 0) return {kSymbolSlots};
  std::uint64_t scale = 32;  // in 256ths
  for (std::size_t i = 0; i < number / 2; ++i) scale += scale / 4;
  const std::uint32_t squarings = number % 2 == 0 ? 2 : 6;
  scale <<= squarings;

  std::array<std::uint16_t, kTileSymbols> slots{};
  std::uint64_t later = 0;
  for (std::size_t symbol = kTileSymbols; symbol-- > 0;) {
    std::uint64_t survival = (scale << 30U) / (scale + (std::uint64_t{256} * kLeastOfSymbol[symbol]));
    for (std::uint32_t i = 0; i < squarings; ++i) survival = (survival * survival) >> 30U;
    const std::uint64_t from_here = std::max((survival * kSymbolSlots) >> 30U, later + 1);
    slots[symbol] = static_cast<std::uint16_t>(from_here - later);
    later = from_here;
  }
  return slots;
}

struct DistributionFamily {
  DistributionFamily() {
    for (std::size_t number = 0; number < kDistributions; ++number) {
      SymbolDistribution& member = members[number];
      member.slots = shareSlots(number);
      std::exclusive_scan(member.slots.begin(), member.slots.end(), member.first_slot.begin(), std::uint16_t{0});
      for (std::uint8_t symbol = 0; symbol < kTileSymbols; ++symbol) {
        const std::uint16_t slots = member.slots[symbol];
        std::fill_n(member.symbol_at.begin() + member.first_slot[symbol], slots, symbol);
        costs[symbol][number] =
            slots == 0 ? 1e20F : std::round(kCostOfBit * std::log2(float{kSymbolSlots} / static_cast<float>(slots)));
      }
    }
  }

  std::array<SymbolDistribution, kDistributions> members;
  /// Whole numbers, so that no choice hangs on the last bit of a logarithm.
  std::array<std::array<float, kDistributions>, kTileSymbols> costs{};
};

const DistributionFamily& distributionFamily() {
  static const DistributionFamily family;
  return family;
}

/// Keeping the `previous` context's distribution saves naming one.
std::uint32_t cheapestDistribution(const SymbolCounts& counts, std::uint32_t previous) {
  if (counts == SymbolCounts{}) return previous;
  const DistributionFamily& family = distributionFamily();
  std::array<float, kDistributions> totals{};
  for (std::size_t symbol = 0; symbol < kTileSymbols; ++symbol) {
    if (counts[symbol] == 0) continue;
    const auto count = static_cast<float>(counts[symbol]);
    for (std::size_t i = 0; i < kDistributions; ++i) totals[i] += count * family.costs[symbol][i];
  }
  totals[previous] -= kCostOfBit * kChoiceBits;
  return static_cast<std::uint32_t>(std::ranges::min_element(totals) - totals.begin());
}

}  // namespace

void SymbolWriter::prepare() {
  if (tokens_.size() < token_count_ + kNumbersInRun) tokens_.resize(2 * (token_count_ + kNumbersInRun));
  if (plain_.size() < (bit_count_ / 8) + kBytesOfRun) plain_.resize(2 * ((bit_count_ / 8) + kBytesOfRun));
}

void SymbolWriter::appendTo(Bytes& stored) const {
  const auto tokens = std::span(tokens_).first(token_count_);
  std::vector<SymbolCounts> counts(contexts_);
  for (const std::uint16_t token : tokens) ++counts[token / kTileSymbols][token % kTileSymbols];

  SymbolWriter choices(0);
  std::vector<const SymbolDistribution*> distributions;
  std::uint32_t previous = 0;
  for (const SymbolCounts& of_context : counts) {
    const std::uint32_t choice = cheapestDistribution(of_context, previous);
    choices.prepare();
    if (choices.bits(1, choice != previous ? 1 : 0) != 0) previous = choices.bits(kChoiceBits, choice);
    distributions.push_back(&distributionFamily().members[choice]);
  }

  // rANS gives back last what it took first.
  std::vector<std::uint16_t> words(tokens.size() + 1);
  std::size_t first = words.size();
  std::uint32_t state = kLeastCoderState;
  for (std::size_t i = tokens.size(); i-- > 0;) {
    const SymbolDistribution& distribution = *distributions[tokens[i] / kTileSymbols];
    const std::uint32_t slots = distribution.slots[tokens[i] % kTileSymbols];
    const std::uint32_t full = (state >> (32 - kSlotBits)) >= slots ? 1 : 0;
    words[first - 1] = static_cast<std::uint16_t>(state);
    first -= full;
    state >>= 16 * full;
    state = ((state / slots) << kSlotBits) + (state % slots) + distribution.first_slot[tokens[i] % kTileSymbols];
  }

  const std::array<std::uint16_t, 3> header{static_cast<std::uint16_t>(words.size() - first),
                                            static_cast<std::uint16_t>(state),
                                            static_cast<std::uint16_t>(state >> 16U)};
  for (const ByteSpan part :
       {ByteSpan(std::as_bytes(std::span(header))), std::as_bytes(std::span(words).subspan(first)),
        ByteSpan(choices.plain_).first((choices.bit_count_ + 7) / 8), ByteSpan(plain_).first((bit_count_ + 7) / 8)}) {
    stored.insert(stored.end(), part.begin(), part.end());
  }
}

SymbolStreams::SymbolStreams(ByteSpan stored, std::uint32_t contexts)
    : padded(stored.size() + kBytesOfRun), first_word(kStreamHeaderBytes), bits_end(stored.size()) {
  std::ranges::copy(stored, padded.begin());
  std::uint16_t words = 0;
  std::memcpy(&words, padded.data(), sizeof words);
  std::memcpy(&first_state, &padded[sizeof words], sizeof first_state);
  words_end = first_word + (std::size_t{2} * words);
  first_bit = 8 * words_end;

  SymbolReader choices(*this);
  std::size_t choice_bits = contexts;
  std::uint32_t choice = 0;
  distributions.reserve(contexts);
  for (std::uint32_t context = 0; context < contexts; ++context) {
    choices.prepare();
    if (choices.bits(1) != 0) {
      choice = choices.bits(kChoiceBits);
      choice_bits += kChoiceBits;
    }
    distributions.push_back(&distributionFamily().members[choice]);
  }
  first_bit += (choice_bits + 7) / 8 * 8;
}

}  // namespace myr::format
