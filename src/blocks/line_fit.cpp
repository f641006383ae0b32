#include "blocks/line_fit.h"

#include <cmath>

namespace myr::blocks {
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
  return perTexel(
      [&](std::size_t i) { return (static_cast<int>(static_cast<float>(kept[i]) * (2.0F * scale)) + 1) >> 1; });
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

/// From -44 to 44, so that a block's products add up within 16 bits.
struct CoarseOffsets {
  PerTexel values;
  float unit;
};

CoarseOffsets coarseOffsets(const TexelBlock& block, const glm::vec4& direction) {
  const PerTexel offsets = offsetsAlong(block, glm::ivec4(direction * 63.0F), 0);
  const int least = leastOf(offsets);
  const int length = greatestOf(offsets) - least;
  const PerTexel steps = nearestIndices(perTexel([&](std::size_t i) { return offsets[i] - least; }), length, 89);
  return {perTexel([&](std::size_t i) { return steps[i] - 44; }), static_cast<float>(std::max(length, 1))};
}

/// Sums over points in a plane.
struct PlaneMoments {
  float u;
  float v;
  float uu;
  float uv;
  float vv;
};

/// About the error of the best line through the points. `stretch` is the square of v's unit over u's.
inline float lineErrorOf(const PlaneMoments& sums, float share, float stretch) {
  const float uu = sums.uu - (sums.u * sums.u * share);
  const float uv = sums.uv - (sums.u * sums.v * share);
  const float vv = (sums.vv - (sums.v * sums.v * share)) * stretch;
  const float trace = uu + vv + 0.1F;
  const float determinant = (uu * vv) - (uv * uv * stretch);
  // The lesser eigenvalue without a root, and then what the indices lose.
  return (determinant * trace / ((trace * trace) - (1.5F * determinant))) + (0.015F * trace);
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

PrincipalAxis findPrincipalAxis(const glm::mat4& scatter, ChannelSet channels) {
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

  // The best ends lie a little inside the outermost texels.
  const int inset = length / (4 * places);
  const PerTexel from_inset = perTexel([&](std::size_t i) { return from_least[i] - inset; });
  const PerTexel weights = weightsOfIndices(nearestIndices(from_inset, length - (2 * inset), places), places);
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
  return greatest - least >= 64 || (least != greatest && (least == 0 || greatest == 255));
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
  return {.channel = channel,
          .alone = alone,
          .others = findPrincipalAxis(spread.scatter, kEveryChannel ^ onlyChannel(channel))};
}

int findLoneChannel(const TexelSpread& spread, const PrincipalAxis& axis) {
  // A channel that leads the axis lies near it whatever the others do, so its distance counts for more.
  const glm::vec4 shares = axis.direction * axis.direction;
  return greatestChannel((diagonalOf(spread.scatter) - (shares * axis.along)) / (1.02F - shares));
}

PartitionTable::PartitionTable(const std::array<std::uint16_t, kCount>& shapes) {
  for (std::size_t number = 0; number < kCount; ++number) {
    subsets_[number] = subsetOfBits(shapes[number]);
    for (std::size_t i = 0; i < kBlockTexels; ++i) by_texel_[i][number] = subsets_[number][i];
    const auto second = static_cast<float>(std::popcount(shapes[number]));
    first_shares_[number] = 1.0F / (float{kBlockTexels} - second);
    second_shares_[number] = 1.0F / second;
  }
}

// The texels are flattened onto the plane of their two main axes, where all partitions can be judged at once.
std::size_t PartitionTable::bestNumber(const TexelBlock& block, const TexelSpread& spread,
                                       const PrincipalAxis& axis) const {
  const CoarseOffsets u = coarseOffsets(block, axis.direction);
  const CoarseOffsets v =
      coarseOffsets(block, findPrincipalAxis(scatterAcross(spread, axis), kColorChannels).direction);
  const std::array<PerTexel, 5> terms{u.values, v.values,
                                      perTexel([&](std::size_t i) { return u.values[i] * u.values[i]; }),
                                      perTexel([&](std::size_t i) { return u.values[i] * v.values[i]; }),
                                      perTexel([&](std::size_t i) { return v.values[i] * v.values[i]; })};
  std::array<std::array<std::int16_t, kCount>, 5> sums{};
  for (std::size_t i = 0; i < kBlockTexels; ++i) {
    for (std::size_t n = 0; n < kCount; ++n) {
      const auto add = [&](std::size_t t) { sums[t][n] = toShort(sums[t][n] + (terms[t][i] & by_texel_[i][n])); };
      add(0);
      add(1);
      add(2);
      add(3);
      add(4);
    }
  }
  const auto total = [&](std::size_t t) { return static_cast<float>(sumOf(terms[t])); };
  const PlaneMoments all{total(0), total(1), total(2), total(3), total(4)};
  const float stretch = (v.unit * v.unit) / (u.unit * u.unit);
  int best = std::numeric_limits<int>::max();
  for (std::size_t n = 0; n < kCount; ++n) {
    const auto sum = [&](std::size_t t) { return static_cast<float>(sums[t][n]); };
    const PlaneMoments in{sum(0), sum(1), sum(2), sum(3), sum(4)};
    const PlaneMoments out{all.u - in.u, all.v - in.v, all.uu - in.uu, all.uv - in.uv, all.vv - in.vv};
    const float error = lineErrorOf(in, second_shares_[n], stretch) + lineErrorOf(out, first_shares_[n], stretch);
    // Positive floats are in the order of their bits, and the number rides in the lowest.
    best = std::min(best, (std::bit_cast<int>(error + 1.0F) & ~63) | static_cast<int>(n));
  }
  return static_cast<std::size_t>(best) % kCount;
}

PartitionTable::Choice PartitionTable::choose(const TexelBlock& block, const TexelSpread& whole,
                                              const PrincipalAxis& axis) const {
  const std::size_t number = bestNumber(block, whole, axis);
  const TexelSpread second = measureSpread(block, subsets_[number]);
  const float count = whole.count - second.count;
  const glm::vec4 gap = (whole.mean - second.mean) * (whole.count / count);
  const TexelSpread first{
      .subset = perTexel([&](std::size_t i) { return ~second.subset[i]; }),
      .count = count,
      .mean = second.mean + gap,
      .scatter = whole.scatter - second.scatter - glm::outerProduct(gap * (count * second.count / whole.count), gap)};
  return {
      .number = number,
      .spreads = {first, second},
      .axes = {findPrincipalAxis(first.scatter, kColorChannels), findPrincipalAxis(second.scatter, kColorChannels)}};
}

}  // namespace myr::blocks
