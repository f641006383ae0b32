#include "streaming/blocks/line_fit.h"

#include <cmath>

namespace myr::streaming {
namespace {

std::int16_t toShort(int value) { return static_cast<std::int16_t>(value); }

bool hasChannel(ChannelSet channels, int channel) { return (channels & onlyChannel(channel)) != 0; }

PerTexel keptIn(const TexelSubset& subset, const PerTexel& values) {
  return perTexel([&](std::size_t i) { return values[i] & subset[i]; });
}

/// Where each texel lies along `direction`, from `origin`. A direction up to 64 long keeps that within 16 bits.
PerTexel offsetsAlong(const TexelBlock& block, const glm::ivec4& direction, int origin) {
  const glm::i16vec4 d(direction);
  const std::int16_t from = toShort(origin);
  const std::array<PerTexel, 4>& c = block.channels;
  return perTexel(
      [&](std::size_t i) { return (d.r * c[0][i]) + (d.g * c[1][i]) + (d.b * c[2][i]) + (d.a * c[3][i]) - from; });
}

/// The nearest index to each offset, where the last index lies at `length`.
PerTexel nearestIndices(const PerTexel& offsets, int length, int places) {
  const float scale = static_cast<float>(places - 1) / static_cast<float>(std::max(length, 1));
  const std::int16_t end = toShort(length);
  const PerTexel kept = perTexel([&](std::size_t i) { return std::min(std::max<std::int16_t>(offsets[i], 0), end); });
  return perTexel([&](std::size_t i) { return static_cast<int>((static_cast<float>(kept[i]) * scale) + 0.5F); });
}

/// Each index's share of the second end, in 64ths.
PerTexel weightsOfIndices(const PerTexel& indices, int places) {
  const std::int16_t scale = toShort((64 * 256) / (places - 1));
  return perTexel([&](std::size_t i) { return toShort((indices[i] * scale) + 128) >> 8; });
}

int dotOf(const glm::ivec4& a, const glm::ivec4& b) { return (a.r * b.r) + (a.g * b.g) + (a.b * b.b) + (a.a * b.a); }

glm::vec4 onesFor(ChannelSet channels) {
  return {channels & 1U, (channels >> 1U) & 1U, (channels >> 2U) & 1U, channels >> 3U};
}

glm::vec4 diagonalOf(const glm::mat4& m) { return {m[0].x, m[1].y, m[2].z, m[3].w}; }

int greatestChannel(const glm::vec4& values) {
  const int low = values.y > values.x ? 1 : 0;
  const int high = values.w > values.z ? 3 : 2;
  return values[high] > values[low] ? high : low;
}

glm::mat4 scatterAcross(const TexelSpread& spread, const PrincipalAxis& axis) {
  return spread.scatter - glm::outerProduct(axis.direction * axis.along, axis.direction);
}

}  // namespace

TexelSpread measureSpread(const TexelBlock& block, const TexelSubset& subset) {
  const int count = -sumOf(subset);
  const float share = 1.0F / static_cast<float>(count);
  const std::array<PerTexel, 4> kept{keptIn(subset, block[0]), keptIn(subset, block[1]), keptIn(subset, block[2]),
                                     keptIn(subset, block[3])};
  const std::array<int, 4> sums{sumOf(kept[0]), sumOf(kept[1]), sumOf(kept[2]), sumOf(kept[3])};
  const auto scatter = [&](std::size_t a, std::size_t b) {
    return static_cast<float>((count * sumOfProducts(kept[a], kept[b])) - (sums[a] * sums[b])) * share;
  };
  const float aa = scatter(3, 3);
  const glm::vec3 a = aa > 0.0F ? glm::vec3(scatter(0, 3), scatter(1, 3), scatter(2, 3)) : glm::vec3(0.0F);
  const float rg = scatter(0, 1);
  const float rb = scatter(0, 2);
  const float gb = scatter(1, 2);
  return {
      .subset = subset,
      .count = static_cast<float>(count),
      .mean = glm::vec4(sums[0], sums[1], sums[2], sums[3]) / static_cast<float>(count),
      .scatter = {{scatter(0, 0), rg, rb, a.r}, {rg, scatter(1, 1), gb, a.g}, {rb, gb, scatter(2, 2), a.b}, {a, aa}}};
}

PrincipalAxis findAxis(const glm::mat4& scatter, ChannelSet channels) {
  const glm::vec4 ones = onesFor(channels);
  const glm::vec4 variances = diagonalOf(scatter) * ones;
  const float total = variances.x + variances.y + variances.z + variances.w;
  if (total < 0.25F) return {.channels = channels};
  // Power iteration, from the channel that varies most.
  const glm::vec4 rough = (scatter * (scatter[greatestChannel(variances)] * ones)) * ones;
  const glm::vec4 better = (scatter * rough) * ones;
  const float length = glm::length(better);
  const float along = length * length / glm::dot(rough, better);
  return {.channels = channels, .direction = better / length, .along = along, .across = total - along};
}

LineEnds fitEnds(const TexelBlock& block, const TexelSpread& spread, const PrincipalAxis& axis, int places) {
  const TexelSubset& subset = spread.subset;
  const glm::ivec4 direction(axis.direction * 63.0F);
  const PerTexel offsets = offsetsAlong(block, direction, 0);
  const int least =
      leastOf(perTexel([&](std::size_t i) { return (offsets[i] & subset[i]) | (INT16_MAX & ~subset[i]); }));
  const PerTexel from_least = perTexel([&](std::size_t i) { return (offsets[i] - least) & subset[i]; });
  const int length = greatestOf(from_least);
  if (length == 0) return {spread.mean, spread.mean};

  const PerTexel weights = weightsOfIndices(nearestIndices(from_least, length, places), places);
  const auto sum = static_cast<float>(sumOf(weights));
  const float mean = sum / spread.count;
  const glm::vec4 products(sumOfProducts(weights, block[0]), sumOfProducts(weights, block[1]),
                           sumOfProducts(weights, block[2]), sumOfProducts(weights, block[3]));
  const glm::vec4 slope =
      (products - (sum * spread.mean)) * (1.0F / (static_cast<float>(sumOfProducts(weights, weights)) - (sum * mean)));
  LineEnds ends{glm::clamp(spread.mean - (slope * mean), 0.0F, 255.0F),
                glm::clamp(spread.mean + (slope * (64.0F - mean)), 0.0F, 255.0F)};
  if (axis.channels == onlyChannel(kAlphaChannel)) {
    if (leastOf(block[kAlphaChannel]) == 0) ends[0].a = 0.0F;
    if (greatestOf(block[kAlphaChannel]) == 255) ends[1].a = 255.0F;
  }
  return ends;
}

bool needsAlphaApart(const TexelBlock& block) {
  const int least = leastOf(block[kAlphaChannel]);
  const int greatest = greatestOf(block[kAlphaChannel]);
  return least != greatest && (least == 0 || greatest == 255);
}

void IndexedLine::reverse() {
  std::swap(ends[0], ends[1]);
  const std::int16_t last = toShort(places - 1);
  indices = perTexel([&](std::size_t i) { return (last - indices[i]) & subset[i]; });
}

IndexedLine indexTexels(const TexelBlock& block, const TexelSubset& subset, ChannelSet channels, const StoredEnds& ends,
                        int places) {
  const glm::ivec4 span = (ends[1] - ends[0]) * glm::ivec4(onesFor(channels));
  const glm::ivec4 direction(glm::vec4(span) * (63.5F / std::sqrt(static_cast<float>(std::max(dotOf(span, span), 1)))));
  const PerTexel indices = keptIn(subset, nearestIndices(offsetsAlong(block, direction, dotOf(direction, ends[0])),
                                                         dotOf(direction, span), places));
  const PerTexel weights = weightsOfIndices(indices, places);
  int error = 0;
  for (int c = 0; c < 4; ++c) {
    if (!hasChannel(channels, c)) continue;
    const std::int16_t start = toShort((64 * ends[0][c]) + 32);
    const std::int16_t rise = toShort(span[c]);
    const PerTexel& values = block[c];
    const PerTexel misses =
        perTexel([&](std::size_t i) { return ((toShort(start + (rise * weights[i])) >> 6) - values[i]) & subset[i]; });
    error += sumOfProducts(misses, misses);
  }
  return {.ends = ends, .places = places, .subset = subset, .indices = indices, .error = error};
}

ChannelSplit splitChannel(const TexelSpread& spread, int channel) {
  PrincipalAxis alone{.channels = onlyChannel(channel), .along = spread.scatter[channel][channel]};
  alone.direction[channel] = 1.0F;
  return {.channel = channel, .alone = alone, .others = findAxis(spread.scatter, kEveryChannel ^ onlyChannel(channel))};
}

int findLoneChannel(const TexelSpread& spread, const PrincipalAxis& axis) {
  // A channel that leads the axis lies near it whatever the others do, so its distance counts for more.
  const glm::vec4 shares = axis.direction * axis.direction;
  return greatestChannel((diagonalOf(spread.scatter) - (shares * axis.along)) / (1.02F - shares));
}

PartitionTable::PartitionTable(const std::array<std::uint16_t, kCount>& shapes) {
  for (std::size_t number = 0; number < kCount; ++number) {
    subsets_[number] = subsetOfBits(shapes[number]);
    const int second = std::popcount(shapes[number]);
    const int first = int{kBlockTexels} - second;
    const double scale = 64.0 / std::sqrt(first * second);
    for (std::size_t i = 0; i < kBlockTexels; ++i) {
      contrasts_[i][number] =
          static_cast<std::int16_t>(std::lround(scale * (subsets_[number][i] != 0 ? first : -second)));
    }
  }
}

std::size_t PartitionTable::bestAlong(const TexelBlock& block, const glm::vec4& direction) const {
  const PerTexel offsets = offsetsAlong(block, glm::ivec4(direction * 63.0F), 0);
  const int least = leastOf(offsets);
  const int length = greatestOf(offsets) - least;
  const PerTexel grades = nearestIndices(perTexel([&](std::size_t i) { return offsets[i] - least; }), length, 32);
  std::array<std::int16_t, kCount> contrasts{};
  for (std::size_t i = 0; i < kBlockTexels; ++i) {
    const std::int16_t grade = toShort(grades[i] - 16);
    for (std::size_t n = 0; n < kCount; ++n) contrasts[n] = toShort(contrasts[n] + (grade * contrasts_[i][n]));
  }
  // The number rides in the low bits of the contrast.
  std::int16_t best = 0;
  for (std::int16_t n = 0; n < std::int16_t{kCount}; ++n) {
    const std::int16_t contrast = contrasts[static_cast<std::size_t>(n)];
    best = std::max(best, toShort((std::max(contrast, toShort(-contrast)) & ~63) | n));
  }
  return static_cast<std::size_t>(best) % kCount;
}

PartitionTable::Choice PartitionTable::measure(const TexelBlock& block, const TexelSpread& whole,
                                               std::size_t number) const {
  const TexelSpread second = measureSpread(block, subsets_[number]);
  const float count = whole.count - second.count;
  const glm::vec4 gap = (whole.mean - second.mean) * (whole.count / count);
  const TexelSpread first{
      .subset = perTexel([&](std::size_t i) { return ~second.subset[i]; }),
      .count = count,
      .mean = second.mean + gap,
      .scatter = whole.scatter - second.scatter - glm::outerProduct(gap * (count * second.count / whole.count), gap)};
  return {.number = number,
          .spreads = {first, second},
          .axes = {findAxis(first.scatter, kColorChannels), findAxis(second.scatter, kColorChannels)}};
}

PartitionTable::Choice PartitionTable::choose(const TexelBlock& block, const TexelSpread& spread,
                                              const PrincipalAxis& axis) const {
  // A cut across the axis lets each half turn, and a cut along it gives two lines side by side.
  const Choice across = measure(block, spread, bestAlong(block, axis.direction));
  const Choice along =
      measure(block, spread, bestAlong(block, findAxis(scatterAcross(spread, axis), kColorChannels).direction));
  const auto error = [](const Choice& choice) {
    return choice.axes[0].expectedError(8) + choice.axes[1].expectedError(8);
  };
  return error(across) <= error(along) ? across : along;
}

}  // namespace myr::streaming
