// Most blocks are one line. One that this leaves far off tries a second plane of weights for one channel, and then, if
// it is opaque, two partitions.
#include <vector>

#include "blocks/astc_bits.h"

namespace myr::blocks {
namespace {

constexpr AstcMode kAstcOpaqueLine{16, AstcRange::k192, false};
constexpr AstcMode kAstcAlphaLine{8, AstcRange::k192, true};
constexpr AstcMode kAstcAlphaSplit{4, AstcRange::k48, true};
// In each of these pairs, the second has more places and coarser ends.
constexpr std::array<AstcMode, 2> kAstcOpaqueSplits{{{4, AstcRange::k160, false}, {5, AstcRange::k48, false}}};
constexpr std::array<AstcMode, 2> kAstcHalves{{{4, AstcRange::k40, false}, {8, AstcRange::k16, false}}};

/// About the error of a block of two lines, with what the precision of their ends adds.
float expectedAstcError(const AstcMode& mode, const std::array<PrincipalAxis, 2>& axes) {
  constexpr std::array<float, 5> kRoundingErrors{500.0F, 75.0F, 50.0F, 5.0F, 4.0F};
  return axes[0].expectedError(mode.places) + axes[1].expectedError(mode.places) +
         kRoundingErrors[static_cast<std::size_t>(mode.range)];
}

const AstcMode& likelierAstcMode(const std::array<AstcMode, 2>& modes, const std::array<PrincipalAxis, 2>& axes) {
  return modes[expectedAstcError(modes[1], axes) < expectedAstcError(modes[0], axes) ? 1 : 0];
}

IndexedLine fitAstcLine(const TexelBlock& block, const TexelSpread& spread, const PrincipalAxis& axis,
                        const AstcMode& mode) {
  const LineEnds ends = fitEnds(block, spread, axis, mode.places);
  return indexTexels(block, spread.subset, axis.channels,
                     {roundToAstcRange(ends[0], mode.range), roundToAstcRange(ends[1], mode.range)}, mode.places);
}

/// Gives up, unless it expects an error below `to_beat`.
BlockCandidate encodeAstcSplit(const TexelBlock& block, const TexelSpread& spread, int channel, int to_beat) {
  const ChannelSplit split = splitChannel(spread, channel);
  const std::array<PrincipalAxis, 2> axes{split.others, split.alone};
  const AstcMode& mode = spread.mean.a == 255.0F ? likelierAstcMode(kAstcOpaqueSplits, axes) : kAstcAlphaSplit;
  if (expectedAstcError(mode, axes) >= static_cast<float>(to_beat)) return {};
  const IndexedLine others = fitAstcLine(block, spread, split.others, mode);
  const IndexedLine alone = fitAstcLine(block, spread, split.alone, mode);
  return {packAstcSplit(mode, channel, others, alone), others.error + alone.error};
}

struct AstcPartitions {
  std::array<std::uint16_t, PartitionTable::kCount> seeds{};
  std::array<std::uint16_t, PartitionTable::kCount> shapes{};
};

/// Edges in images are mostly simple, so this takes the partitions whose halves meet along the shortest line for their
/// size.
AstcPartitions chooseAstcPartitions() {
  struct Ranked {
    std::uint16_t seed;
    std::uint16_t shape;
    int rank;
  };
  std::vector<Ranked> ranked;
  for (std::uint16_t seed = 0; seed < 1024; ++seed) {
    const std::uint32_t shape = astcShape(seed);
    const int lesser = std::min(std::popcount(shape), std::popcount(shape ^ 0xFFFFU));
    const auto same = [&](const Ranked& other) { return other.shape == shape || other.shape == (shape ^ 0xFFFFU); };
    if (lesser < 2 || std::ranges::any_of(ranked, same)) continue;
    const int border =
        std::popcount((shape ^ (shape >> 1U)) & 0x7777U) + std::popcount((shape ^ (shape >> 4U)) & 0x0FFFU);
    ranked.push_back({seed, static_cast<std::uint16_t>(shape), (2 * border) - lesser});
  }
  std::ranges::stable_sort(ranked, {}, &Ranked::rank);
  AstcPartitions partitions;
  for (std::size_t i = 0; i < PartitionTable::kCount; ++i) {
    partitions.seeds[i] = ranked[i].seed;
    partitions.shapes[i] = ranked[i].shape;
  }
  return partitions;
}

/// Gives up, unless it expects an error below `to_beat`.
BlockCandidate encodeAstcHalves(const TexelBlock& block, const TexelSpread& spread, const PrincipalAxis& axis,
                                int to_beat) {
  static const AstcPartitions partitions = chooseAstcPartitions();
  static const PartitionTable table(partitions.shapes);
  const PartitionTable::Choice choice = table.choose(block, spread, axis);
  const AstcMode& mode = likelierAstcMode(kAstcHalves, choice.axes);
  if (expectedAstcError(mode, choice.axes) >= static_cast<float>(to_beat)) return {};
  const std::array<IndexedLine, 2> lines{fitAstcLine(block, choice.spreads[0], choice.axes[0], mode),
                                         fitAstcLine(block, choice.spreads[1], choice.axes[1], mode)};
  return {packAstcHalves(mode, partitions.seeds[choice.number], lines), lines[0].error + lines[1].error};
}

}  // namespace

EncodedBlock encodeAstcBlock(const TexelBlock& block) {
  if (block.flat) return packAstcFlat(block.first());
  const TexelSpread spread = measureSpread(block, kWholeBlock);
  BlockCandidate best;
  if (needsAlphaApart(block)) return encodeAstcSplit(block, spread, kAlphaChannel, best.error).bits;

  const bool opaque = spread.mean.a == 255.0F;
  const AstcMode& mode = opaque ? kAstcOpaqueLine : kAstcAlphaLine;
  const PrincipalAxis axis = findPrincipalAxis(spread.scatter, opaque ? kColorChannels : kEveryChannel);
  const IndexedLine line = fitAstcLine(block, spread, axis, mode);
  best = {packAstcLine(mode, line), line.error};
  if (best.error <= kGoodBlockError) return best.bits;
  best.consider(encodeAstcSplit(block, spread, findLoneChannel(spread, axis), best.error));
  if (best.error > kGoodBlockError && opaque) best.consider(encodeAstcHalves(block, spread, axis, best.error));
  return best.bits;
}

}  // namespace myr::blocks
