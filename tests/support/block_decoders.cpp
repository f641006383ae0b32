#include "support/block_decoders.h"

#include <algorithm>
#include <stdexcept>
#include <string_view>

namespace test {
namespace {

using myr::blocks::Block;

/// Bits `high` down to `low`.
template <typename Word>
int wordBits(Word word, int high, int low) {
  return static_cast<int>((static_cast<std::uint64_t>(word) >> low) & ((std::uint64_t{2} << (high - low)) - 1));
}

int replicateBits(int value, int bits, int wanted) {
  int wide = 0;
  for (int i = 0; i < wanted; ++i) wide = (2 * wide) + ((value >> (bits - 1 - (i % bits))) & 1);
  return wide;
}

void requireOfBlock(bool holds) {
  if (!holds) throw std::runtime_error("the block has a mode that the test's decoder lacks");
}

/// Reads up from the block's lowest bit, or down from its highest.
struct AstcCursor {
  int take(int count) {
    int value = 0;
    for (int i = 0; i < count; ++i, at += direction) {
      value |= wordBits(bytes[static_cast<std::size_t>(at / 8)], at % 8, at % 8) << i;
    }
    return value;
  }

  myr::ByteSpan bytes;
  int at;
  int direction;
};

struct AstcIntegerRange {
  [[nodiscard]] int bitsFor(int count) const {
    if (base == 3) return (count * bits) + (((count * 8) + 4) / 5);
    return (count * bits) + (base == 5 ? ((count * 7) + 2) / 3 : 0);
  }

  int base;  ///< 3 with a trit, 5 with a quint, and else 1.
  int bits;
  std::string_view b;  ///< The parameters that restore an end.
  int c = 0;
};

/// From the greatest down.
constexpr std::array<AstcIntegerRange, 13> kAstcEndRanges{{{1, 8},
                                                           {3, 6, "fedcb000f", 5},
                                                           {5, 5, "edcb0000e", 6},
                                                           {1, 7},
                                                           {3, 5, "edcb000ed", 11},
                                                           {5, 4, "dcb0000dc", 13},
                                                           {1, 6},
                                                           {3, 4, "dcb000dcb", 22},
                                                           {5, 3, "cb0000cbc", 26},
                                                           {1, 5},
                                                           {3, 3, "cb000cbcb", 44},
                                                           {5, 2, "b0000bb00", 54},
                                                           {1, 4}}};

std::array<int, 5> unpackTrits(int t) {
  const auto of = [](int word, int bit) { return wordBits(word, bit, bit); };
  int c = wordBits(t, 4, 0);
  glm::ivec2 last(wordBits(t, 6, 5), of(t, 7));
  if (wordBits(t, 4, 2) == 7) {
    c = (wordBits(t, 7, 5) << 2) | wordBits(t, 1, 0);
    last = {2, 2};
  } else if (wordBits(t, 6, 5) == 3) {
    last = {of(t, 7), 2};
  }
  if (wordBits(c, 1, 0) == 3) return {(2 * of(c, 3)) + (of(c, 2) & ~of(c, 3)), of(c, 4), 2, last.x, last.y};
  if (wordBits(c, 3, 2) == 3) return {wordBits(c, 1, 0), 2, 2, last.x, last.y};
  return {(2 * of(c, 1)) + (of(c, 0) & ~of(c, 1)), wordBits(c, 3, 2), of(c, 4), last.x, last.y};
}

std::array<int, 5> unpackQuints(int q) {
  const bool marked = wordBits(q, 2, 1) == 3;
  if (marked && wordBits(q, 6, 5) == 0) return {4, 4, (q & 1) != 0 ? 4 : wordBits(q, 4, 3)};
  const int c = marked ? (wordBits(q, 4, 3) << 3) | (wordBits(~q, 6, 5) << 1) | (q & 1) : wordBits(q, 4, 0);
  const int last = marked ? 4 : wordBits(q, 6, 5);
  if (wordBits(c, 2, 0) == 5) return {wordBits(c, 4, 3), 4, last};
  return {wordBits(c, 2, 0), wordBits(c, 4, 3), last};
}

std::vector<int> takeAstcIntegers(AstcCursor& cursor, const AstcIntegerRange& range, std::size_t count) {
  std::vector<int> shares{0};
  if (range.base == 3) shares = {2, 2, 1, 2, 1};
  if (range.base == 5) shares = {3, 2, 2};
  std::vector<int> integers;
  while (integers.size() < count) {
    const std::size_t first = integers.size();
    int shared = 0;
    for (int have = 0; const int share : std::span(shares).first(std::min(shares.size(), count - first))) {
      integers.push_back(cursor.take(range.bits));
      shared |= cursor.take(share) << have;
      have += share;
    }
    const std::array<int, 5> digits = range.base == 3 ? unpackTrits(shared) : unpackQuints(shared);
    for (std::size_t i = first; i < integers.size(); ++i) integers[i] += digits[i - first] << range.bits;
  }
  return integers;
}

int restoreAstcEnd(int integer, const AstcIntegerRange& range) {
  if (range.base == 1) return replicateBits(integer, range.bits, 8);
  const int a = (integer & 1) * 511;
  int b = 0;
  for (const char letter : range.b) b = (2 * b) + (letter == '0' ? 0 : (integer >> (letter - 'a')) & 1);
  return (a & 0x80) | (((((integer >> range.bits) * range.c) + b) ^ a) >> 2);
}

std::vector<int> takeAstcWeights(AstcCursor& cursor, int mode, std::size_t count) {
  const int range = (8 * wordBits(mode, 9, 9)) + (2 * wordBits(mode, 1, 0)) + wordBits(mode, 4, 4);
  requireOfBlock(range == 4 || range == 5 || range == 7 || range == 12);
  const int bits = range == 12 ? 4 : range / 2;
  std::vector<int> weights =
      takeAstcIntegers(cursor, range == 5 ? AstcIntegerRange{5, 0} : AstcIntegerRange{1, bits}, count);
  for (int& weight : weights) {
    weight = range == 5 ? std::array{0, 16, 32, 47, 63}.at(static_cast<std::size_t>(weight))
                        : replicateBits(weight, bits, 6);
    if (weight > 32) ++weight;
  }
  return weights;
}

std::size_t astcPartitionOf(int seed, int x, int y) {
  auto p = static_cast<std::uint32_t>(seed + 1024);
  p ^= p >> 15;
  p -= p << 17;
  p += p << 7;
  p += p << 4;
  p ^= p >> 5;
  p += p << 16;
  p ^= p >> 7;
  p ^= p >> 3;
  p ^= p << 6;
  p ^= p >> 17;
  const auto slope = [&](int number) {
    const int root = wordBits(p, (4 * number) + 3, 4 * number);
    return (root * root) >> ((seed & 2) != 0 && (seed & 1) != number % 2 ? 4 : 5);
  };
  const int a = ((2 * x * slope(0)) + (2 * y * slope(1)) + wordBits(p, 19, 14)) & 63;
  const int b = ((2 * x * slope(2)) + (2 * y * slope(3)) + wordBits(p, 15, 10)) & 63;
  return a >= b ? 0 : 1;
}

/// Two for each partition, from the bits between the cursor and `end`.
std::vector<glm::ivec4> takeAstcEnds(AstcCursor& cursor, int end, int partitions) {
  const int kind = cursor.take(4);
  requireOfBlock(kind == 8 || kind == 12);
  const int channels = kind == 8 ? 3 : 4;
  const int count = 2 * channels * partitions;
  const auto fits = [&](const AstcIntegerRange& range) { return range.bitsFor(count) <= end - cursor.at; };
  const AstcIntegerRange& range =
      kAstcEndRanges.at(static_cast<std::size_t>(std::ranges::find_if(kAstcEndRanges, fits) - kAstcEndRanges.begin()));
  std::vector<glm::ivec4> ends(static_cast<std::size_t>(2 * partitions), glm::ivec4(255));
  for (int i = 0; const int integer : takeAstcIntegers(cursor, range, static_cast<std::size_t>(count))) {
    const int which = (2 * (i / (2 * channels))) + (i % 2);
    ends[static_cast<std::size_t>(which)][(i / 2) % channels] = restoreAstcEnd(integer, range);
    ++i;
  }
  for (std::size_t i = 0; i < ends.size(); i += 2) {
    const glm::ivec4 rise = ends[i + 1] - ends[i];
    requireOfBlock(rise.r + rise.g + rise.b >= 0);  // no blue contraction
  }
  return ends;
}

Block decodeAstcBlock(myr::ByteSpan bytes) {
  Block block;
  AstcCursor up{bytes, 0, 1};
  const int mode = up.take(11);
  if (mode == 0x5FC) {
    block.fill({bytes[9], bytes[11], bytes[13], bytes[15]});
    return block;
  }
  requireOfBlock(wordBits(mode, 8, 5) == 2 && wordBits(mode, 3, 2) == 0);
  const auto planes = static_cast<std::size_t>(wordBits(mode, 10, 10)) + 1;
  const int partitions = up.take(2) + 1;
  const int seed = partitions == 2 ? up.take(10) : 0;
  requireOfBlock(partitions == 1 || (partitions == 2 && up.take(2) == 0));

  AstcCursor down{bytes, 127, -1};
  const std::vector<int> weights = takeAstcWeights(down, mode, 16 * planes);
  const int free_end = down.at + (planes == 2 ? -1 : 1);
  const int apart = planes == 2 ? AstcCursor{bytes, free_end, 1}.take(2) : 0;
  const std::vector<glm::ivec4> ends = takeAstcEnds(up, free_end, partitions);
  for (std::size_t i = 0; i < block.size(); ++i) {
    const std::size_t first =
        partitions == 2 ? 2 * astcPartitionOf(seed, static_cast<int>(i % 4), static_cast<int>(i / 4)) : 0;
    glm::ivec4 weight(weights[planes * i]);
    weight[apart] = weights[(planes * i) + planes - 1];
    block[i] = (((ends[first] * 257 * (64 - weight)) + (ends[first + 1] * 257 * weight) + 32) / 64) >> 8;
  }
  return block;
}

glm::ivec3 replicateColor(const glm::ivec3& color, const glm::ivec3& bits) {
  return {replicateBits(color.r, bits.r, 8), replicateBits(color.g, bits.g, 8), replicateBits(color.b, bits.b, 8)};
}

glm::ivec3 etcPlanarTexel(std::uint64_t word, int x, int y) {
  const auto f = [&](int high, int low) { return wordBits(word, high, low); };
  const glm::ivec3 bits(6, 7, 6);
  const glm::ivec3 o =
      replicateColor({f(62, 57), (f(56, 56) << 6) | f(54, 49), (f(48, 48) << 5) | (f(44, 43) << 3) | f(41, 39)}, bits);
  const glm::ivec3 h = replicateColor({(f(38, 34) << 1) | f(32, 32), f(31, 25), f(24, 19)}, bits);
  const glm::ivec3 v = replicateColor({f(18, 13), f(12, 6), f(5, 0)}, bits);
  return ((x * (h - o)) + (y * (v - o)) + (4 * o) + 2) >> 2;
}

glm::ivec3 etcPaint(std::uint64_t word, bool is_t, std::size_t index) {
  const auto f = [&](int high, int low) { return wordBits(word, high, low); };
  const auto distance = [](int number) {
    return std::array{3, 6, 11, 16, 23, 32, 41, 64}[static_cast<std::size_t>(number)];
  };
  if (is_t) {
    const glm::ivec3 first = 17 * glm::ivec3((f(60, 59) << 2) | f(57, 56), f(55, 52), f(51, 48));
    const glm::ivec3 second = 17 * glm::ivec3(f(47, 44), f(43, 40), f(39, 36));
    const int d = distance((f(35, 34) << 1) | f(32, 32));
    return std::array{first, second + d, second, second - d}[index];
  }
  const glm::ivec3 first = 17 * glm::ivec3(f(62, 59), (f(58, 56) << 1) | f(52, 52), (f(51, 51) << 3) | f(49, 47));
  const glm::ivec3 second = 17 * glm::ivec3(f(46, 43), f(42, 39), f(38, 35));
  const bool in_order = std::array{first.r, first.g, first.b} >= std::array{second.r, second.g, second.b};
  const int d = distance((f(34, 34) << 2) | (f(32, 32) << 1) | (in_order ? 1 : 0));
  return std::array{first + d, first - d, second + d, second - d}[index];
}

glm::ivec3 etcTexel(std::uint64_t word, int x, int y) {
  const auto f = [&](int high, int low) { return wordBits(word, high, low); };
  const int texel = (4 * x) + y;
  const auto index = static_cast<std::size_t>(f(texel, texel) | (f(texel + 16, texel + 16) << 1));
  const bool second = (f(32, 32) == 1 ? y : x) >= 2;
  const glm::ivec3 bytes(f(63, 56), f(55, 48), f(47, 40));
  glm::ivec3 base = 17 * (second ? bytes & 15 : bytes >> 4);
  if (f(33, 33) == 1) {
    const glm::ivec3 sum = (bytes >> 3) + (bytes & 3) - (bytes & 4);
    const glm::bvec3 overflows = glm::notEqual(sum & 31, sum);
    if (overflows.r || overflows.g) return etcPaint(word, overflows.r, index);
    if (overflows.b) return etcPlanarTexel(word, x, y);
    base = replicateColor(second ? sum : bytes >> 3, glm::ivec3(5));
  }
  const auto table = static_cast<std::size_t>(second ? f(36, 34) : f(39, 37));
  const int small = std::array{2, 5, 9, 13, 18, 24, 33, 47}[table];
  const int large = std::array{8, 17, 29, 42, 60, 80, 106, 183}[table];
  return base + std::array{small, large, -small, -large}[index];
}

int eacTexel(std::uint64_t word, int x, int y) {
  // The last four modifiers of each table, as hexadecimal digits.
  constexpr std::array kTables{0x258E, 0x269C, 0x147C, 0x135C, 0x257B, 0x268A, 0x367A, 0x247A,
                               0x1579, 0x1479, 0x1379, 0x1469, 0x2369, 0x0129, 0x3578, 0x2468};
  const int lowest = 45 - (3 * ((4 * x) + y));
  const int index = wordBits(word, lowest + 2, lowest);
  const int positive = (kTables[static_cast<std::size_t>(wordBits(word, 51, 48))] >> (12 - (4 * (index % 4)))) & 15;
  requireOfBlock(wordBits(word, 55, 52) != 0);
  return wordBits(word, 63, 56) + (wordBits(word, 55, 52) * (index < 4 ? -positive - 1 : positive));
}

Block decodeEtc2Block(myr::ByteSpan bytes) {
  std::array<std::uint64_t, 2> words{};
  for (std::size_t i = 0; i < 16; ++i) words[i / 8] = (words[i / 8] << 8) | static_cast<std::uint64_t>(bytes[i]);
  Block block;
  for (int i = 0; i < 16; ++i) {
    const glm::ivec4 texel(etcTexel(words[1], i % 4, i / 4), eacTexel(words[0], i % 4, i / 4));
    block[static_cast<std::size_t>(i)] = glm::clamp(texel, 0, 255);
  }
  return block;
}

}  // namespace

Block decodeGpuBlock(myr::blocks::BlockFormat format, myr::ByteSpan bytes) {
  if (format == myr::blocks::BlockFormat::kBc4) return myr::blocks::decodeBc4(bytes);
  if (format == myr::blocks::BlockFormat::kBc7) return myr::blocks::decodeBc7(bytes);
  return format == myr::blocks::BlockFormat::kAstc ? decodeAstcBlock(bytes) : decodeEtc2Block(bytes);
}

}  // namespace test
