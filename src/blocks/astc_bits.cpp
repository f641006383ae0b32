#include "blocks/astc_bits.h"

namespace myr::blocks {
namespace {

constexpr std::uint32_t bitsOf(std::uint32_t value, std::uint32_t high, std::uint32_t low) {
  return (value >> low) & ((2U << (high - low)) - 1);
}

/// The five trits of 8 bits, as the digits of a number, with the first lowest.
constexpr std::uint32_t tritsOf(std::uint32_t t) {
  std::uint32_t c = bitsOf(t, 4, 0);
  std::uint32_t last_two = bitsOf(t, 6, 5) == 3 ? 6 + (t >> 7U) : (3 * (t >> 7U)) + bitsOf(t, 6, 5);
  if (bitsOf(t, 4, 2) == 7) {
    c = (bitsOf(t, 7, 5) << 2U) | bitsOf(t, 1, 0);
    last_two = 8;
  }
  if (bitsOf(c, 1, 0) == 3) return (27 * last_two) + 18 + (3 * (c >> 4U)) + std::min(bitsOf(c, 3, 2), 2U);
  if (bitsOf(c, 3, 2) == 3) return (27 * last_two) + 24 + bitsOf(c, 1, 0);
  return (27 * last_two) + (9 * (c >> 4U)) + (3 * bitsOf(c, 3, 2)) + bitsOf(c, 1, 0);
}

/// The same for the three quints of 7 bits.
constexpr std::uint32_t quintsOf(std::uint32_t q) {
  std::uint32_t c = bitsOf(q, 4, 0);
  std::uint32_t last = bitsOf(q, 6, 5);
  if (bitsOf(q, 2, 1) == 3) {
    if (last == 0) return (25 * (q % 2 == 1 ? 4 : bitsOf(q, 4, 3))) + 24;
    c = (bitsOf(q, 4, 3) << 3U) | ((3 - last) << 1U) | (q % 2);
    last = 4;
  }
  return (25 * last) + (bitsOf(c, 2, 0) == 5 ? 20 + (c >> 3U) : (5 * (c >> 3U)) + bitsOf(c, 2, 0));
}

/// How the high digits of a group of integers share their bits.
struct DigitPacking {
  std::uint32_t base;
  std::size_t group;
  std::array<std::uint8_t, 5> bits_after;  ///< How many of the shared bits follow each integer.
  std::array<std::uint8_t, 243> packed;    ///< For each group of digits.
};

/// Of equal packings it keeps the least, whose high bits are zero where a short last group leaves them out.
constexpr std::array<std::uint8_t, 243> invertDigits(std::uint32_t count, std::uint32_t (*digits_of)(std::uint32_t)) {
  std::array<std::uint8_t, 243> packed{};
  for (std::uint32_t bits = count; bits-- > 0;) packed[digits_of(bits)] = static_cast<std::uint8_t>(bits);
  return packed;
}

constexpr DigitPacking kNoDigits{1, 5, {}, {}};
constexpr DigitPacking kTrits{3, 5, {2, 2, 1, 2, 1}, invertDigits(256, tritsOf)};
constexpr DigitPacking kQuints{5, 3, {3, 2, 2}, invertDigits(128, quintsOf)};

/// The specification's integer sequence encoding, for integers of a digit above `bits` plain bits.
void putAstcIntegers(BlockWriter& writer, std::span<const std::uint8_t> integers, const DigitPacking& digits,
                     std::uint32_t bits) {
  while (!integers.empty()) {
    const auto group = integers.first(std::min(digits.group, integers.size()));
    std::uint32_t number = 0;
    for (const std::uint32_t integer : group | std::views::reverse) number = (number * digits.base) + (integer >> bits);
    std::uint64_t shared = digits.packed[number];
    std::uint64_t run = 0;
    std::uint32_t length = 0;
    for (std::size_t i = 0; i < group.size(); ++i) {
      run |= ((group[i] & ((1U << bits) - 1)) | ((shared & ((1U << digits.bits_after[i]) - 1)) << bits)) << length;
      shared >>= digits.bits_after[i];
      length += bits + digits.bits_after[i];
    }
    writer.put(length, run);
    integers = integers.subspan(group.size());
  }
}

struct AstcRangeTable {
  const DigitPacking* digits;
  std::uint32_t bits;
  std::array<std::uint8_t, 256> integer_of;  ///< For each byte that the range has.
  std::array<std::uint8_t, 511> nearest;     ///< Such a byte, for each value in halves, rounded down.
};

/// `scale` is the specification's C. Its B is the high bits of an integer, and below them `echo` 16ths of those.
constexpr AstcRangeTable makeAstcRange(const DigitPacking& digits, std::uint32_t bits, std::uint32_t scale,
                                       std::uint32_t echo) {
  AstcRangeTable table{.digits = &digits, .bits = bits};
  std::array<bool, 256> has{};
  for (std::uint32_t integer = 0; integer < digits.base << bits; ++integer) {
    const std::uint32_t high = bitsOf(integer, bits - 1, 1);
    const std::uint32_t mirror = integer % 2 == 1 ? 511 : 0;
    const std::uint32_t wide = (((integer >> bits) * scale) + (high << (10 - bits)) + (high * echo / 16)) ^ mirror;
    const std::uint32_t byte = digits.base == 1 ? 17 * integer : (mirror & 128U) | (wide >> 2U);
    table.integer_of[byte] = static_cast<std::uint8_t>(integer);
    has[byte] = true;
  }
  std::size_t below = 0;
  std::size_t halves = 0;
  for (std::size_t byte = 1; byte < has.size(); ++byte) {
    if (!has[byte]) continue;
    for (; halves <= 2 * byte; ++halves) {
      table.nearest[halves] = static_cast<std::uint8_t>(halves < below + byte ? below : byte);
    }
    below = byte;
  }
  return table;
}

constexpr std::array<AstcRangeTable, 5> kAstcRanges{makeAstcRange(kNoDigits, 4, 0, 0),
                                                    makeAstcRange(kQuints, 3, 26, 40), makeAstcRange(kTrits, 4, 22, 16),
                                                    makeAstcRange(kQuints, 5, 6, 2), makeAstcRange(kTrits, 6, 5, 1)};

/// The block mode, and the number of partitions.
BlockWriter startAstcBlock(const AstcMode& mode, bool two_planes, int partitions) {
  constexpr int kFourByFour = 0x40;
  const int range = mode.places == 16 ? 4 : std::min(mode.places, 7);
  BlockWriter writer;
  writer.put(9, kFourByFour | ((range & 1) << 4) | (range >> 1));
  writer.put(1, mode.places == 16 ? 1 : 0);
  writer.put(1, two_planes ? 1 : 0);
  writer.put(2, partitions - 1);
  return writer;
}

/// The endpoint mode, which is direct RGB or RGBA, and then the ends.
void putAstcEnds(BlockWriter& writer, const AstcMode& mode, std::span<const IndexedLine> lines) {
  const AstcRangeTable& range = kAstcRanges[static_cast<std::size_t>(mode.range)];
  std::array<std::uint8_t, 12> integers{};
  std::size_t count = 0;
  for (const IndexedLine& line : lines) {
    for (int c = 0; c < (mode.has_alpha ? 4 : 3); ++c) {
      for (const glm::ivec4& end : line.ends) integers[count++] = range.integer_of[static_cast<std::size_t>(end[c])];
    }
  }
  writer.put(4, mode.has_alpha ? 12 : 8);
  putAstcIntegers(writer, std::span(integers).first(count), *range.digits, range.bits);
}

/// A decoder takes such ends to mean blue contraction.
bool getsDarker(const StoredEnds& ends) {
  const glm::ivec4 rise = ends[1] - ends[0];
  return rise.r + rise.g + rise.b < 0;
}

std::uint64_t mirrorBits(std::uint64_t bits) {
  std::uint64_t mask = ~std::uint64_t{0};
  for (std::uint32_t width = 32; width > 0; width /= 2) {
    mask ^= mask << width;
    bits = ((bits & mask) << width) | ((bits >> width) & mask);
  }
  return bits;
}

/// Weights run down from the block's highest bit.
EncodedBlock joinAstcBlock(const BlockWriter& low, const EncodedBlock& weights) {
  return {low.block()[0] | mirrorBits(weights[1]), low.block()[1] | mirrorBits(weights[0])};
}

}  // namespace

glm::ivec4 roundToAstcRange(const glm::vec4& end, AstcRange range) {
  const std::array<std::uint8_t, 511>& nearest = kAstcRanges[static_cast<std::size_t>(range)].nearest;
  const glm::uvec4 halves(glm::ivec4(end * 2.0F));
  return {nearest[halves.r], nearest[halves.g], nearest[halves.b], nearest[halves.a]};
}

EncodedBlock packAstcFlat(const glm::ivec4& texel) {
  BlockWriter writer;
  writer.put(64, std::uint64_t{0xFFFFFFFFFFFFFDFC});  // a void extent, which claims nothing about its neighbours
  for (int c = 0; c < 4; ++c) writer.put(16, texel[c] * 0x101);
  return writer.block();
}

EncodedBlock packAstcLine(const AstcMode& mode, IndexedLine line) {
  if (getsDarker(line.ends)) line.reverse();
  BlockWriter writer = startAstcBlock(mode, false, 1);
  putAstcEnds(writer, mode, {&line, 1});
  return joinAstcBlock(writer, {packPerTexel(line.indices, line.indexBits()), 0});
}

EncodedBlock packAstcSplit(const AstcMode& mode, int channel, IndexedLine others, IndexedLine alone) {
  for (std::size_t end = 0; end < 2; ++end) others.ends[end][channel] = alone.ends[end][channel];
  if (getsDarker(others.ends)) {
    others.reverse();
    alone.reverse();
  }
  BlockWriter writer = startAstcBlock(mode, true, 1);
  putAstcEnds(writer, mode, {&others, 1});

  std::array<std::uint8_t, 2 * kBlockTexels> integers{};
  for (std::size_t i = 0; i < kBlockTexels; ++i) {
    integers[2 * i] = static_cast<std::uint8_t>(others.indices[i]);
    integers[(2 * i) + 1] = static_cast<std::uint8_t>(alone.indices[i]);
  }
  BlockWriter weights;
  putAstcIntegers(weights, integers, mode.places == 5 ? kQuints : kNoDigits, mode.places == 5 ? 0 : 2);
  weights.put(1, channel / 2);
  weights.put(1, channel % 2);
  return joinAstcBlock(writer, weights.block());
}

EncodedBlock packAstcHalves(const AstcMode& mode, std::uint32_t seed, std::array<IndexedLine, 2> lines) {
  std::uint64_t weights = 0;
  for (IndexedLine& line : lines) {
    if (getsDarker(line.ends)) line.reverse();
    weights |= packPerTexel(line.indices, line.indexBits());
  }
  BlockWriter writer = startAstcBlock(mode, false, 2);
  writer.put(10, std::uint64_t{seed});
  writer.put(2, 0);  // both have the same endpoint mode
  putAstcEnds(writer, mode, lines);
  return joinAstcBlock(writer, {weights, 0});
}

std::uint16_t astcShape(std::uint32_t seed) {
  std::uint32_t hash = seed + 1024;
  hash = (hash ^ (hash >> 15U)) * (1U - (1U << 17U)) * 129U * 17U;
  hash = (hash ^ (hash >> 5U)) * 65537U;
  hash ^= hash >> 7U;
  hash ^= hash >> 3U;
  hash ^= hash << 6U;
  hash ^= hash >> 17U;

  // Each partition has a sawtooth across the block, and a texel goes to the higher.
  const std::uint32_t steep = (seed & 2U) != 0 ? 4 : 5;
  const glm::uvec2 shifts = seed % 2 == 1 ? glm::uvec2(steep, 5) : glm::uvec2(5, steep);
  const auto sawtooth = [&](std::uint32_t first_bit, std::uint32_t phase, glm::uvec2 texel) {
    const glm::uvec2 roots = glm::uvec2(hash >> first_bit, hash >> (first_bit + 4)) & 15U;
    const glm::uvec2 heights = ((roots * roots) >> shifts) * texel * 2U;
    return (heights.x + heights.y + phase) % 64;
  };
  std::uint32_t shape = 0;
  for (std::uint32_t i = 0; i < kBlockTexels; ++i) {
    if (sawtooth(0, hash >> 14U, {i % 4, i / 4}) < sawtooth(8, hash >> 10U, {i % 4, i / 4})) shape |= 1U << i;
  }
  return static_cast<std::uint16_t>(shape);
}

}  // namespace myr::blocks
