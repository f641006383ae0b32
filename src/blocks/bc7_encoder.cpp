// Most blocks are one line (mode 6). One that this leaves far off tries a channel apart (modes 4 and 5), and then, if
// it is opaque, two subsets (modes 1 and 3).
#include "blocks/line_fit.h"

namespace myr::blocks {
namespace {

/// For each partition, a bit for each texel of the second subset.
constexpr std::array<std::uint16_t, 64> kBc7Shapes{
    0xCCCC, 0x8888, 0xEEEE, 0xECC8, 0xC880, 0xFEEC, 0xFEC8, 0xEC80, 0xC800, 0xFFEC, 0xFE80, 0xE800, 0xFFE8,
    0xFF00, 0xFFF0, 0xF000, 0xF710, 0x008E, 0x7100, 0x08CE, 0x008C, 0x7310, 0x3100, 0x8CCE, 0x088C, 0x3110,
    0x6666, 0x366C, 0x17E8, 0x0FF0, 0x718E, 0x399C, 0xAAAA, 0xF0F0, 0x5A5A, 0x33CC, 0x3C3C, 0x55AA, 0x9696,
    0xA55A, 0x73CE, 0x13C8, 0x324C, 0x3BDC, 0x6996, 0xC33C, 0x9966, 0x0660, 0x0272, 0x04E4, 0x4E40, 0x2720,
    0xC936, 0x936C, 0x39C6, 0x639C, 0x9336, 0x9CC6, 0x817E, 0xE718, 0xCCF0, 0x0FCC, 0x7744, 0xEE22};
/// For each partition, the texel of the second subset whose index lacks its highest bit.
constexpr std::array<std::uint8_t, 64> kBc7Anchors{15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15,
                                                   15, 2,  8,  2,  2,  8,  8,  15, 2,  8,  2,  2,  8,  8,  2,  2,
                                                   15, 15, 6,  8,  2,  8,  15, 15, 2,  8,  2,  2,  2,  15, 15, 6,
                                                   6,  2,  6,  8,  15, 15, 2,  2,  15, 15, 15, 15, 15, 2,  2,  15};

/// A value of so many bits stands for the byte that repeats them.
template <typename Value>
constexpr Value widenBc7(Value value, int bits) {
  return (value << (8 - bits)) | (value >> ((2 * bits) - 8));
}

glm::ivec4 roundToBits(const glm::vec4& end, int bits) {
  return widenBc7(glm::ivec4((end * (static_cast<float>((1 << bits) - 1) / 255.0F)) + 0.5F), bits);
}

/// The same, among the values whose lowest bit is `low`.
glm::ivec4 roundWithLowBit(const glm::vec4& end, int bits, int low) {
  const int last = (1 << bits) - 1;
  const glm::ivec4 high((end * (static_cast<float>(last) / 510.0F)) + (low == 0 ? 0.5F : 0.0F));
  return widenBc7((glm::min(high, last / 2) * 2) + low, bits);
}

float colorMiss(const glm::vec4& end, const glm::ivec4& stored) {
  const glm::vec3 miss(end - glm::vec4(stored));
  return glm::dot(miss, miss);
}

/// For modes 3 and 6, where each end has its own low bit.
glm::ivec4 roundWithBestLowBit(const glm::vec4& end) {
  const glm::ivec4 even = roundWithLowBit(end, 8, 0);
  const glm::ivec4 odd = roundWithLowBit(end, 8, 1);
  return colorMiss(end, even) <= colorMiss(end, odd) ? even : odd;
}

/// For mode 1, where the ends share one.
StoredEnds roundWithSharedLowBit(const LineEnds& ends) {
  const StoredEnds even{roundWithLowBit(ends[0], 7, 0), roundWithLowBit(ends[1], 7, 0)};
  const StoredEnds odd{roundWithLowBit(ends[0], 7, 1), roundWithLowBit(ends[1], 7, 1)};
  const auto miss = [&](const StoredEnds& stored) {
    return colorMiss(ends[0], stored[0]) + colorMiss(ends[1], stored[1]);
  };
  return miss(even) <= miss(odd) ? even : odd;
}

void clearAnchorBit(IndexedLine& line, std::size_t anchor) {
  if (line.indices[anchor] >= line.places / 2) line.reverse();
}

std::uint64_t dropAnchorBit(std::uint64_t indices, std::uint32_t index_bits, std::uint32_t anchor) {
  const std::uint64_t below = (std::uint64_t{1} << (((anchor + 1) * index_bits) - 1)) - 1;
  return (indices & below) | ((indices >> 1U) & ~below);
}

void putBc7Indices(BlockWriter& writer, const IndexedLine& line) {
  writer.put((16 * line.indexBits()) - 1,
             dropAnchorBit(packPerTexel(line.indices, line.indexBits()), line.indexBits(), 0));
}

void putBc7Ends(BlockWriter& writer, const IndexedLine& line, int channel, std::uint32_t bits) {
  writer.put(2 * bits, (line.ends[0][channel] >> (8 - bits)) | ((line.ends[1][channel] >> (8 - bits)) << bits));
}

BlockCandidate encodeBc7Line(const TexelBlock& block, const TexelSpread& spread, const PrincipalAxis& axis) {
  const LineEnds ends = fitEnds(block, spread, axis, 16);
  // Alpha shares the low bit, so that is not free where alpha must stay 0 or 255.
  const bool pinned = spread.mean.a == 0.0F || spread.mean.a == 255.0F;
  const auto round = [&](glm::vec4 end) {
    if (!pinned) return roundWithBestLowBit(end);
    end.a = spread.mean.a;
    return roundWithLowBit(end, 8, end.a == 0.0F ? 0 : 1);
  };
  IndexedLine line =
      indexTexels(block, kWholeBlock, pinned ? kColorChannels : kEveryChannel, {round(ends[0]), round(ends[1])}, 16);
  clearAnchorBit(line, 0);
  BlockWriter writer;
  writer.put(7, 1 << 6);
  for (int channel = 0; channel < 4; ++channel) putBc7Ends(writer, line, channel, 7);
  for (const glm::ivec4& end : line.ends) writer.put(1, end.r & 1);
  putBc7Indices(writer, line);
  return {writer.block(), line.error};
}

/// Mode 5, or mode 4 with its longer indices given to one side or the other.
struct Bc7SplitMode {
  std::uint32_t others_bits;
  std::uint32_t alone_bits;
  int others_places;
  int alone_places;
  float rounding_error;  ///< About what the ends' precision adds.
};
constexpr std::array<Bc7SplitMode, 3> kBc7SplitModes{{{7, 8, 4, 4, 8.0F}, {5, 6, 4, 8, 100.0F}, {5, 6, 8, 4, 100.0F}}};

EncodedBlock packBc7Split(const Bc7SplitMode& mode, int channel, IndexedLine others, IndexedLine alone) {
  clearAnchorBit(others, 0);
  clearAnchorBit(alone, 0);
  const bool is_mode_5 = mode.others_bits == 7;
  const bool swaps_indices = mode.others_places == 8;
  BlockWriter writer;
  writer.put(is_mode_5 ? 6 : 5, is_mode_5 ? 1 << 5 : 1 << 4);
  writer.put(2, (channel + 1) % 4);
  if (!is_mode_5) writer.put(1, swaps_indices ? 1 : 0);
  for (int c = 0; c < 3; ++c) putBc7Ends(writer, others, c == channel ? kAlphaChannel : c, mode.others_bits);
  putBc7Ends(writer, alone, channel, mode.alone_bits);
  putBc7Indices(writer, swaps_indices ? alone : others);
  putBc7Indices(writer, swaps_indices ? others : alone);
  return writer.block();
}

/// Gives up, unless it expects an error below `to_beat`.
BlockCandidate encodeBc7Split(const TexelBlock& block, const TexelSpread& spread, int channel, int to_beat) {
  const ChannelSplit split = splitChannel(spread, channel);
  const auto expected = [&](const Bc7SplitMode& mode) {
    return split.others.expectedError(mode.others_places) + split.alone.expectedError(mode.alone_places) +
           mode.rounding_error;
  };
  const Bc7SplitMode& mode = *std::ranges::min_element(kBc7SplitModes, {}, expected);
  if (expected(mode) >= static_cast<float>(to_beat)) return {};

  const auto fit = [&](const PrincipalAxis& axis, std::uint32_t end_bits, int places) {
    const LineEnds ends = fitEnds(block, spread, axis, places);
    const int bits = static_cast<int>(end_bits);
    return indexTexels(block, kWholeBlock, axis.channels, {roundToBits(ends[0], bits), roundToBits(ends[1], bits)},
                       places);
  };
  const IndexedLine others = fit(split.others, mode.others_bits, mode.others_places);
  const IndexedLine alone = fit(split.alone, mode.alone_bits, mode.alone_places);
  return {packBc7Split(mode, channel, others, alone), others.error + alone.error};
}

EncodedBlock packBc7Halves(std::size_t partition, std::array<IndexedLine, 2> lines) {
  const std::uint32_t index_bits = lines[0].indexBits();
  const bool is_mode_1 = index_bits == 3;
  clearAnchorBit(lines[0], 0);
  clearAnchorBit(lines[1], kBc7Anchors[partition]);
  BlockWriter writer;
  writer.put(is_mode_1 ? 2 : 4, is_mode_1 ? 1 << 1 : 1 << 3);
  writer.put(6, std::uint64_t{partition});
  for (int channel = 0; channel < 3; ++channel) {
    for (const IndexedLine& line : lines) putBc7Ends(writer, line, channel, is_mode_1 ? 6 : 7);
  }
  for (const IndexedLine& line : lines) {
    if (is_mode_1) {
      writer.put(1, (line.ends[0].r >> 1) & 1);
    } else {
      writer.put(2, (line.ends[0].r & 1) | ((line.ends[1].r & 1) << 1));
    }
  }
  const std::uint64_t indices = packPerTexel(lines[0].indices, index_bits) | packPerTexel(lines[1].indices, index_bits);
  writer.put((16 * index_bits) - 2,
             dropAnchorBit(dropAnchorBit(indices, index_bits, kBc7Anchors[partition]), index_bits, 0));
  return writer.block();
}

/// Gives up, unless it expects an error below `to_beat`.
BlockCandidate encodeBc7Halves(const TexelBlock& block, const TexelSpread& spread, const PrincipalAxis& axis,
                               int to_beat) {
  static const PartitionTable partitions(kBc7Shapes);
  const PartitionTable::Choice choice = partitions.choose(block, spread, axis);
  const auto expected = [&](int places) {
    return choice.axes[0].expectedError(places) + choice.axes[1].expectedError(places) + (places == 8 ? 28.0F : 8.0F);
  };
  const int places = expected(8) < expected(4) ? 8 : 4;
  if (expected(places) >= static_cast<float>(to_beat)) return {};

  const auto fit = [&](std::size_t half) {
    const LineEnds ends = fitEnds(block, choice.spreads[half], choice.axes[half], places);
    const StoredEnds stored = places == 8 ? roundWithSharedLowBit(ends)
                                          : StoredEnds{roundWithBestLowBit(ends[0]), roundWithBestLowBit(ends[1])};
    return indexTexels(block, choice.spreads[half].subset, kColorChannels, stored, places);
  };
  const std::array<IndexedLine, 2> lines{fit(0), fit(1)};
  return {packBc7Halves(choice.number, lines), lines[0].error + lines[1].error};
}

/// For each byte, two ends of mode 5 that give it exactly at index 1.
constexpr auto kBc7FlatEnds = [] {
  std::array<std::uint16_t, 256> pairs{};
  for (int first = 0; first < 128; ++first) {
    for (int second = std::max(first - 1, 0); second <= std::min(first + 1, 127); ++second) {
      const int value = ((43 * widenBc7(first, 7)) + (21 * widenBc7(second, 7)) + 32) / 64;
      pairs[static_cast<std::size_t>(value)] = static_cast<std::uint16_t>(first | (second << 7));
    }
  }
  return pairs;
}();

EncodedBlock encodeBc7Flat(const glm::ivec4& texel) {
  BlockWriter writer;
  writer.put(8, 1 << 5);
  for (int c = 0; c < 3; ++c) writer.put(14, kBc7FlatEnds[static_cast<std::size_t>(texel[c])]);
  writer.put(16, texel.a * 0x101);
  writer.put(31, dropAnchorBit(0x55555555, 2, 0));
  return writer.block();
}

}  // namespace

EncodedBlock encodeBc7Block(const TexelBlock& block) {
  if (block.flat) return encodeBc7Flat(block.first());
  const TexelSpread spread = measureSpread(block, kWholeBlock);
  BlockCandidate best;
  if (needsAlphaApart(block)) return encodeBc7Split(block, spread, kAlphaChannel, best.error).bits;

  const PrincipalAxis axis = findPrincipalAxis(spread.scatter, kEveryChannel);
  best = encodeBc7Line(block, spread, axis);
  if (best.error <= kGoodBlockError) return best.bits;
  const int lone = findLoneChannel(spread, axis);
  best.consider(encodeBc7Split(block, spread, lone, best.error));
  if (best.error > kGoodBlockError && spread.mean.a == 255.0F) {
    best.consider(encodeBc7Halves(block, spread, axis, best.error));
  }
  for (int channel = 0; channel < 3 && best.error > 4 * kGoodBlockError; ++channel) {
    if (channel != lone) best.consider(encodeBc7Split(block, spread, channel, best.error));
  }
  return best.bits;
}

}  // namespace myr::blocks
