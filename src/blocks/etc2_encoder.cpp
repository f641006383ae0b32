// Colour tries a plane, and two halves that vary in brightness. A block that these leave far off tries two hues as well
// (the T and H modes). Bits are numbered as in the specification, whose words are big-endian.
#include "blocks/line_fit.h"

namespace myr::blocks {
namespace {

struct EtcWord {
  void consider(const EtcWord& other) {
    if (other.error < error) *this = other;
  }

  std::uint64_t bits = 0;
  int error = std::numeric_limits<int>::max();
};

constexpr std::array<std::array<std::int16_t, 2>, 8> kEtcModifiers{
    {{2, 8}, {5, 17}, {9, 29}, {13, 42}, {18, 60}, {24, 80}, {33, 106}, {47, 183}}};
constexpr std::array<int, 8> kEtcDistances{3, 6, 11, 16, 23, 32, 41, 64};
/// The first four of each table. The others are these, negated, less one.
constexpr std::array<std::array<int, 4>, 16> kEacModifiers{{{-3, -6, -9, -15},
                                                            {-3, -7, -10, -13},
                                                            {-2, -5, -8, -13},
                                                            {-2, -4, -6, -13},
                                                            {-3, -6, -8, -12},
                                                            {-3, -7, -9, -11},
                                                            {-4, -7, -8, -11},
                                                            {-3, -5, -8, -11},
                                                            {-2, -6, -8, -10},
                                                            {-2, -5, -8, -10},
                                                            {-2, -4, -8, -10},
                                                            {-2, -5, -7, -10},
                                                            {-3, -4, -7, -10},
                                                            {-1, -2, -3, -10},
                                                            {-4, -6, -8, -9},
                                                            {-3, -5, -7, -9}}};

/// For each value of the flip bit.
constexpr std::array<std::array<TexelSubset, 2>, 2> kEtcHalves{
    {{subsetOfBits(0x3333), subsetOfBits(0xCCCC)}, {subsetOfBits(0x00FF), subsetOfBits(0xFF00)}}};

constexpr std::uint64_t fieldAt(int lowest_bit, int value) {
  return static_cast<std::uint64_t>(value) << static_cast<std::uint32_t>(lowest_bit);
}
constexpr std::uint64_t kEtcDifferential = fieldAt(33, 1);

/// The format counts texels down the columns.
constexpr std::size_t columnOrder(std::size_t texel) { return (4 * (texel % 4)) + (texel / 4); }

glm::ivec3 widenEtc(const glm::ivec3& color, const glm::ivec3& bits) {
  return (color << (8 - bits)) | (color >> ((2 * bits) - 8));
}
glm::ivec3 widenEtc(const glm::ivec3& color, int bits) { return widenEtc(color, glm::ivec3(bits)); }

glm::ivec3 narrowEtc(const glm::vec3& color, const glm::ivec3& bits) {
  return {(glm::clamp(color, 0.0F, 255.0F) * glm::vec3((1 << bits) - 1) * (1.0F / 255.0F)) + 0.5F};
}

/// Modifiers can make up for some of an error in brightness, but none in hue.
glm::ivec3 narrowKeepingHue(const glm::vec3& color, int bits) {
  glm::ivec3 best(0);
  float least = std::numeric_limits<float>::max();
  for (const float shift : {0.0F, -80.0F, 80.0F}) {
    const glm::ivec3 narrow = narrowEtc(color + (shift / static_cast<float>(1 << bits)), glm::ivec3(bits));
    const glm::vec3 miss = glm::vec3(widenEtc(narrow, bits)) - color;
    const float brightness = miss.r + miss.g + miss.b;
    const float error = glm::dot(miss, miss) - (0.25F * brightness * brightness);
    if (error < least) best = narrow;
    least = std::min(least, error);
  }
  return best;
}

glm::vec3 meanColorOf(const TexelBlock& block, const TexelSubset& subset) {
  return glm::vec3(sumOfProducts(block[0], subset), sumOfProducts(block[1], subset), sumOfProducts(block[2], subset)) /
         static_cast<float>(sumOf(subset));
}

/// Gives each texel of the subset the nearest of four colours.
EtcWord paintEtc(const TexelBlock& block, const TexelSubset& subset, const std::array<glm::ivec3, 4>& paints) {
  std::array<float, kBlockTexels> least;  // four times the error, plus the index: floats hold that exactly
  least.fill(1e9F);
  for (std::size_t index = 0; index < paints.size(); ++index) {
    const glm::vec3 paint(glm::clamp(paints[index], 0, 255));
    for (std::size_t i = 0; i < kBlockTexels; ++i) {
      const float r = static_cast<float>(block[0][i]) - paint.r;
      const float g = static_cast<float>(block[1][i]) - paint.g;
      const float b = static_cast<float>(block[2][i]) - paint.b;
      least[i] = std::min(least[i], (4.0F * ((r * r) + (g * g) + (b * b))) + static_cast<float>(index));
    }
  }
  static constexpr auto kBits = [] {
    std::array<std::uint32_t, kBlockTexels> bits{};
    for (std::size_t i = 0; i < kBlockTexels; ++i) bits[i] = 1U << columnOrder(i);
    return bits;
  }();
  int error = 0;
  std::uint32_t indices = 0;
  for (std::size_t i = 0; i < kBlockTexels; ++i) {
    const int key = static_cast<int>(least[i]) & subset[i];
    error += key >> 2;
    indices |= ((key & 1) != 0 ? kBits[i] : 0) | ((key & 2) != 0 ? kBits[i] << 16U : 0);
  }
  return {indices, error};
}

/// Picks the table by brightness alone, and then paints.
EtcWord encodeEtcHalf(const TexelBlock& block, const TexelSubset& half, const glm::ivec3& base, int table_bit) {
  const int sum = base.r + base.g + base.b;
  const PerTexel distances = perTexel([&](std::size_t i) {
    const auto offset = static_cast<std::int16_t>(block[0][i] + block[1][i] + block[2][i] - sum);
    return std::max(offset, static_cast<std::int16_t>(-offset));
  });
  std::size_t best = 0;
  int least = std::numeric_limits<int>::max();
  for (std::size_t table = 0; table < kEtcModifiers.size(); ++table) {
    const auto [small, large] = kEtcModifiers[table];
    const auto middle = static_cast<std::int16_t>(3 * (small + large) / 2);
    const auto near = static_cast<std::int16_t>(3 * small);
    const auto far = static_cast<std::int16_t>(3 * large);
    const PerTexel misses =
        perTexel([&](std::size_t i) { return (distances[i] - (distances[i] > middle ? far : near)) & half[i]; });
    const int error = sumOfProducts(misses, misses);
    if (error < least) best = table;
    least = std::min(least, error);
  }
  const int small = kEtcModifiers[best][0];
  const int large = kEtcModifiers[best][1];
  EtcWord word = paintEtc(block, half, {base + small, base + large, base - small, base - large});
  word.bits |= fieldAt(table_bit, static_cast<int>(best));
  return word;
}

std::uint64_t etcBytes(const glm::ivec3& bytes) {
  return fieldAt(56, bytes.r) | fieldAt(48, bytes.g) | fieldAt(40, bytes.b);
}

/// The differential mode where the halves are alike enough, and else the individual one.
EtcWord encodeEtcHalves(const TexelBlock& block, int flip) {
  const std::array<TexelSubset, 2>& halves = kEtcHalves[static_cast<std::size_t>(flip)];
  const std::array<glm::vec3, 2> means{meanColorOf(block, halves[0]), meanColorOf(block, halves[1])};
  std::array<glm::ivec3, 2> bases{narrowKeepingHue(means[0], 5), narrowKeepingHue(means[1], 5)};
  const glm::ivec3 change = bases[1] - bases[0];
  const bool alike = glm::clamp(change, -4, 3) == change;
  if (!alike) bases = {narrowKeepingHue(means[0], 4), narrowKeepingHue(means[1], 4)};
  const std::uint64_t colors =
      alike ? etcBytes((bases[0] << 3) | (change & 7)) | kEtcDifferential : etcBytes((bases[0] << 4) | bases[1]);
  const EtcWord first = encodeEtcHalf(block, halves[0], widenEtc(bases[0], alike ? 5 : 4), 37);
  const EtcWord second = encodeEtcHalf(block, halves[1], widenEtc(bases[1], alike ? 5 : 4), 34);
  return {colors | fieldAt(32, flip) | first.bits | second.bits, first.error + second.error};
}

// The later modes are signalled by which byte of the differential mode overflows. These set a byte's unused bits.

/// With its highest bit unused.
int withoutOverflow(int byte) { return (byte & 0x40) == 0 ? byte | 0x80 : byte; }
/// Holding a value of four bits.
int withOverflow(int value) {
  const int high = value >> 2;
  const int low = value & 3;
  return (high << 3) | low | (high + low >= 4 ? 0xE0 : 0x04);
}

EtcWord encodeEtcPlane(const TexelBlock& block) {
  static constexpr PerTexel kX{0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3};
  static constexpr PerTexel kY{0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3};
  const glm::vec3 mean = meanColorOf(block, kWholeBlock);
  const auto slope = [&](const PerTexel& along) {
    const glm::vec3 moment(sumOfProducts(block[0], along), sumOfProducts(block[1], along),
                           sumOfProducts(block[2], along));
    return (moment - (24.0F * mean)) / 20.0F;
  };
  const glm::vec3 across = slope(kX);
  const glm::vec3 down = slope(kY);
  const glm::vec3 corner = mean - (1.5F * (across + down));
  const glm::ivec3 bits(6, 7, 6);
  const glm::ivec3 o = narrowEtc(corner, bits);
  const glm::ivec3 h = narrowEtc(corner + (4.0F * across), bits);
  const glm::ivec3 v = narrowEtc(corner + (4.0F * down), bits);

  const glm::i16vec3 start((4 * widenEtc(o, bits)) + 2);
  const glm::i16vec3 dx(widenEtc(h, bits) - widenEtc(o, bits));
  const glm::i16vec3 dy(widenEtc(v, bits) - widenEtc(o, bits));
  int error = 0;
  for (int c = 0; c < 3; ++c) {
    const PerTexel shown = perTexel([&, from = start[c], x = dx[c], y = dy[c]](std::size_t i) {
      return static_cast<std::int16_t>(from + (x * kX[i]) + (y * kY[i])) >> 2;
    });
    const PerTexel misses = perTexel(
        [&](std::size_t i) { return std::min<std::int16_t>(std::max<std::int16_t>(shown[i], 0), 255) - block[c][i]; });
    error += sumOfProducts(misses, misses);
  }
  const glm::ivec3 bytes(withoutOverflow((o.r << 1) | (o.g >> 6)), withoutOverflow(((o.g & 63) << 1) | (o.b >> 5)),
                         withOverflow((o.b >> 1) & 15));
  return {etcBytes(bytes) | fieldAt(39, o.b & 1) | fieldAt(34, h.r >> 1) | kEtcDifferential | fieldAt(32, h.r & 1) |
              fieldAt(25, h.g) | fieldAt(19, h.b) | fieldAt(13, v.r) | fieldAt(6, v.g) | fieldAt(0, v.b),
          error};
}

int etcDistanceNear(float distance) {
  const auto miss = [&](int candidate) { return std::abs(static_cast<float>(candidate) - distance); };
  return static_cast<int>(std::ranges::min_element(kEtcDistances, {}, miss) - kEtcDistances.begin());
}

int etcNibbles(const glm::ivec3& color) { return (color.r << 8) | (color.g << 4) | color.b; }

EtcWord encodeEtcT(const TexelBlock& block, const glm::ivec3& single, const glm::ivec3& triple, int distance) {
  const int d = kEtcDistances[static_cast<std::size_t>(distance)];
  EtcWord word = paintEtc(block, kWholeBlock, {single * 17, (triple * 17) + d, triple * 17, (triple * 17) - d});
  word.bits |= fieldAt(56, withOverflow(single.r)) | fieldAt(48, etcNibbles(single) & 255) |
               fieldAt(36, etcNibbles(triple)) | fieldAt(34, distance >> 1) | kEtcDifferential |
               fieldAt(32, distance & 1);
  return word;
}

EtcWord encodeEtcH(const TexelBlock& block, glm::ivec3 first, glm::ivec3 second, int distance) {
  // The order of the colours holds the distance's lowest bit.
  if (first == second) distance |= 1;
  if ((etcNibbles(first) >= etcNibbles(second)) != (distance % 2 == 1)) std::swap(first, second);
  const int d = kEtcDistances[static_cast<std::size_t>(distance)];
  EtcWord word =
      paintEtc(block, kWholeBlock, {(first * 17) + d, (first * 17) - d, (second * 17) + d, (second * 17) - d});
  word.bits |= fieldAt(56, withoutOverflow((first.r << 3) | (first.g >> 1))) |
               fieldAt(48, withOverflow(((first.g & 1) << 3) | (first.b >> 1))) | fieldAt(47, first.b & 1) |
               fieldAt(35, etcNibbles(second)) | fieldAt(34, distance >> 2) | kEtcDifferential |
               fieldAt(32, (distance >> 1) & 1);
  return word;
}

/// Cuts the texels in two along the axis in which they vary most, with brightness counted for little.
EtcWord encodeEtcHues(const TexelBlock& block) {
  const TexelSpread whole = measureSpread(block, kWholeBlock);
  const glm::vec4 grey(1.0F, 1.0F, 1.0F, 0.0F);
  const glm::mat4 dim = glm::mat4(1.0F) - glm::outerProduct(grey * 0.25F, grey);
  const glm::vec4 axis = dim * findPrincipalAxis(dim * whole.scatter * dim, kColorChannels).direction;
  const float middle = glm::dot(axis, whole.mean);
  const TexelSubset beyond = perTexel([&](std::size_t i) {
    return glm::dot(glm::vec3(axis), glm::vec3(block[0][i], block[1][i], block[2][i])) > middle ? -1 : 0;
  });
  if (sumOf(beyond) % int{kBlockTexels} == 0) return {};

  const std::array<TexelSpread, 2> groups{measureSpread(block, beyond),
                                          measureSpread(block, perTexel([&](std::size_t i) { return ~beyond[i]; }))};
  const auto brightness = [&](const TexelSpread& group) {
    return std::max(glm::dot(grey, group.scatter * grey) / 9.0F, 0.0F);
  };
  const std::size_t wider = brightness(groups[1]) > brightness(groups[0]) ? 1 : 0;
  const TexelSpread& wide = groups[wider];
  const TexelSpread& narrow = groups[1 - wider];
  const glm::ivec3 base = narrowEtc(wide.mean, glm::ivec3(4));
  const glm::ivec3 other = narrowEtc(narrow.mean, glm::ivec3(4));
  EtcWord best = encodeEtcT(block, other, base, etcDistanceNear(1.25F * std::sqrt(brightness(wide) / wide.count)));
  best.consider(encodeEtcH(block, other, base,
                           etcDistanceNear(0.85F * std::sqrt((brightness(wide) + brightness(narrow)) / whole.count))));
  return best;
}

/// Tries every base that one modifier brings near the colour.
EtcWord encodeEtcFlat(const glm::ivec3& color) {
  EtcWord best;
  const auto consider = [&](int bits, int modifier, const auto& pack) {
    const glm::ivec3 base = narrowEtc(color - modifier, glm::ivec3(bits));
    const glm::ivec3 miss = glm::clamp(widenEtc(base, bits) + modifier, 0, 255) - color;
    const int error = int{kBlockTexels} * ((miss.r * miss.r) + (miss.g * miss.g) + (miss.b * miss.b));
    if (error < best.error) best = {pack(base), error};
  };
  constexpr std::array<std::uint64_t, 4> kEveryIndex{0, 0xFFFF, 0xFFFF0000, 0xFFFFFFFF};
  for (int table = 0; table < 8; ++table) {
    for (std::size_t index = 0; index < 4; ++index) {
      const int modifier = kEtcModifiers[static_cast<std::size_t>(table)][index % 2] * (index < 2 ? 1 : -1);
      const std::uint64_t rest = fieldAt(37, table) | fieldAt(34, table) | kEveryIndex[index];
      consider(5, modifier, [&](const glm::ivec3& base) { return etcBytes(base << 3) | kEtcDifferential | rest; });
      consider(4, modifier, [&](const glm::ivec3& base) { return etcBytes(base * 17) | rest; });
    }
  }
  return best;
}

std::uint64_t encodeEtcColor(const TexelBlock& block) {
  EtcWord best = encodeEtcPlane(block);
  const auto is_even = [&](int c) { return leastOf(block[c]) == greatestOf(block[c]); };
  if (is_even(0) && is_even(1) && is_even(2)) {
    if (best.error > 0) best.consider(encodeEtcFlat(block.first()));
    return best.bits;
  }
  for (int flip = 0; flip < 2 && best.error > kGoodBlockError / 2; ++flip) best.consider(encodeEtcHalves(block, flip));
  if (best.error > 6 * kGoodBlockError) best.consider(encodeEtcHues(block));
  return best.bits;
}

/// Stretches a table over the block's alphas. Where those reach 0 or 255 it reaches past, and is clamped to them.
EtcWord encodeEacTable(const PerTexel& alphas, int least, int greatest, int table) {
  const std::array<int, 4>& modifiers = kEacModifiers[static_cast<std::size_t>(table)];
  const int below = -modifiers[3];
  const int span = (2 * below) - 1;
  const int spare = least == 0 && greatest == 255 ? span - 1 : span / 2;
  const int multiplier = std::clamp((greatest - least + spare) / span, 1, 15);
  int base = std::min((least + greatest + multiplier + 1) / 2, 255);
  if (least == 0) base = std::min(base, below * multiplier);
  if (greatest == 255) base = std::max(base, 255 - ((below - 1) * multiplier));

  PerTexel nearest;  // eight times the distance, plus the index
  nearest.fill(INT16_MAX);
  for (int index = 0; index < 8; ++index) {
    const int modifier = modifiers[static_cast<std::size_t>(index % 4)];
    const int value = std::clamp(base + (multiplier * (index < 4 ? modifier : -modifier - 1)), 0, 255);
    const PerTexel keys =
        perTexel([&](std::size_t i) { return (8 * std::abs(static_cast<std::int16_t>(alphas[i] - value))) + index; });
    nearest = perTexel([&](std::size_t i) { return std::min(nearest[i], keys[i]); });
  }
  const PerTexel misses = perTexel([&](std::size_t i) { return nearest[i] >> 3; });
  return {fieldAt(56, base) | fieldAt(52, multiplier) | fieldAt(48, table) |
              packPerTexel(perTexel([&](std::size_t i) { return nearest[i] & 7; }), 3),
          sumOfProducts(misses, misses)};
}

std::uint64_t encodeEacAlpha(const PerTexel& alphas) {
  const int least = leastOf(alphas);
  const int greatest = greatestOf(alphas);
  // Index 4 of table 13 adds nothing.
  if (least == greatest) return fieldAt(56, least) | fieldAt(52, 1) | fieldAt(48, 13) | 0x924924924924U;
  const PerTexel from_last = perTexel([&](std::size_t i) { return alphas[columnOrder(kBlockTexels - 1 - i)]; });
  EtcWord best;
  for (int table = 0; table < 16 && best.error > 0; ++table)
    best.consider(encodeEacTable(from_last, least, greatest, table));
  return best.bits;
}

std::uint64_t bigEndianWord(std::uint64_t word) {
  std::uint64_t swapped = 0;
  for (std::uint32_t byte = 0; byte < 8; ++byte) swapped = (swapped << 8U) | ((word >> (8 * byte)) & 0xFFU);
  return swapped;
}

}  // namespace

EncodedBlock encodeEtc2Block(const TexelBlock& block) {
  return {bigEndianWord(encodeEacAlpha(block[kAlphaChannel])), bigEndianWord(encodeEtcColor(block))};
}

}  // namespace myr::blocks
