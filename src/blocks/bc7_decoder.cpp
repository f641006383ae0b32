// The tables are those of the Khronos Data Format Specification, under "BPTC Compressed Texture Image Formats".
#include <bit>

#include "blocks/bc_decoder.h"
#include "blocks/block_bits.h"

namespace myr::blocks {
namespace {

/// How many of each thing a block has, or how many bits each takes.
struct Bc7Mode {
  std::uint32_t subsets;
  std::uint32_t partition;
  std::uint32_t rotation;
  std::uint32_t index_choice;
  std::uint32_t color;
  std::uint32_t alpha;
  std::uint32_t low_bits;  ///< For each subset: one that its ends share, one for each end, or none.
  std::uint32_t index;
  std::uint32_t second_index;
};

constexpr std::array<Bc7Mode, 8> kBc7Modes{{{3, 4, 0, 0, 4, 0, 2, 3, 0},
                                            {2, 6, 0, 0, 6, 0, 1, 3, 0},
                                            {3, 6, 0, 0, 5, 0, 0, 2, 0},
                                            {2, 6, 0, 0, 7, 0, 2, 2, 0},
                                            {1, 0, 2, 1, 5, 6, 0, 2, 3},
                                            {1, 0, 2, 0, 7, 8, 0, 2, 2},
                                            {1, 0, 0, 0, 7, 7, 2, 4, 0},
                                            {2, 6, 0, 0, 5, 5, 2, 2, 0}}};

/// For each partition, the subset of each texel from the lowest bits up: one bit a texel for two, and two for three.
constexpr std::array<std::uint32_t, 64> kHalves{
    0xCCCC, 0x8888, 0xEEEE, 0xECC8, 0xC880, 0xFEEC, 0xFEC8, 0xEC80, 0xC800, 0xFFEC, 0xFE80, 0xE800, 0xFFE8,
    0xFF00, 0xFFF0, 0xF000, 0xF710, 0x008E, 0x7100, 0x08CE, 0x008C, 0x7310, 0x3100, 0x8CCE, 0x088C, 0x3110,
    0x6666, 0x366C, 0x17E8, 0x0FF0, 0x718E, 0x399C, 0xAAAA, 0xF0F0, 0x5A5A, 0x33CC, 0x3C3C, 0x55AA, 0x9696,
    0xA55A, 0x73CE, 0x13C8, 0x324C, 0x3BDC, 0x6996, 0xC33C, 0x9966, 0x0660, 0x0272, 0x04E4, 0x4E40, 0x2720,
    0xC936, 0x936C, 0x39C6, 0x639C, 0x9336, 0x9CC6, 0x817E, 0xE718, 0xCCF0, 0x0FCC, 0x7744, 0xEE22};
constexpr std::array<std::uint32_t, 64> kThirds{
    0xAA685050, 0x6A5A5040, 0x5A5A4200, 0x5450A0A8, 0xA5A50000, 0xA0A05050, 0x5555A0A0, 0x5A5A5050,
    0xAA550000, 0xAA555500, 0xAAAA5500, 0x90909090, 0x94949494, 0xA4A4A4A4, 0xA9A59450, 0x2A0A4250,
    0xA5945040, 0x0A425054, 0xA5A5A500, 0x55A0A0A0, 0xA8A85454, 0x6A6A4040, 0xA4A45000, 0x1A1A0500,
    0x0050A4A4, 0xAAA59090, 0x14696914, 0x69691400, 0xA08585A0, 0xAA821414, 0x50A4A450, 0x6A5A0200,
    0xA9A58000, 0x5090A0A8, 0xA8A09050, 0x24242424, 0x00AA5500, 0x24924924, 0x24499224, 0x50A50A50,
    0x500AA550, 0xAAAA4444, 0x66660000, 0xA5A0A5A0, 0x50A050A0, 0x69286928, 0x44AAAA44, 0x66666600,
    0xAA444444, 0x54A854A8, 0x95809580, 0x96969600, 0xA85454A8, 0x80959580, 0xAA141414, 0x96960000,
    0xAAAA1414, 0xA05050A0, 0xA0A5A5A0, 0x96000000, 0x40804080, 0xA9A8A9A8, 0xAAAAAA44, 0x2A4A5254};

/// For each partition, the texel of a subset whose index lacks its highest bit. In the first subset that is texel 0.
constexpr std::array<std::uint8_t, 64> kAnchorOfSecondHalf{
    15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 2,  8, 2, 2, 8,
    8,  15, 2,  8,  2,  2,  8,  8,  2,  2,  15, 15, 6,  8,  2,  8,  15, 15, 2, 8, 2, 2,
    2,  15, 15, 6,  6,  2,  6,  8,  15, 15, 2,  2,  15, 15, 15, 15, 15, 2,  2, 15};
constexpr std::array<std::uint8_t, 64> kAnchorOfSecondThird{
    3, 3,  15, 15, 8, 3,  15, 15, 8,  8, 6,  6, 6,  5,  3,  3,  3, 3,  8, 15, 3, 3, 6, 10, 5, 8,  8, 6,  8,  5,  15, 15,
    8, 15, 3,  5,  6, 10, 8,  15, 15, 3, 15, 5, 15, 15, 15, 15, 3, 15, 5, 5,  5, 8, 5, 10, 5, 10, 8, 13, 15, 12, 3,  3};
constexpr std::array<std::uint8_t, 64> kAnchorOfLastThird{15, 8, 8,  3,  15, 15, 3,  8,  15, 15, 15, 15, 15, 15, 15, 8,
                                                          15, 8, 15, 3,  15, 8,  15, 8,  3,  15, 6,  10, 15, 15, 10, 8,
                                                          15, 3, 15, 10, 10, 8,  9,  10, 6,  15, 8,  15, 3,  6,  6,  8,
                                                          15, 3, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 3,  15, 15, 8};

struct Partition {
  [[nodiscard]] std::size_t subsetOf(std::size_t texel) const {
    if (subsets == 3) return (kThirds[number] >> (2 * texel)) & 3U;
    return subsets == 2 ? (kHalves[number] >> texel) & 1U : 0;
  }

  [[nodiscard]] bool isAnchor(std::size_t texel) const {
    return texel == 0 || (subsets == 2 && texel == kAnchorOfSecondHalf[number]) ||
           (subsets == 3 && (texel == kAnchorOfSecondThird[number] || texel == kAnchorOfLastThird[number]));
  }

  std::uint32_t subsets;
  std::uint32_t number;
};

/// Two for each subset, widened to 8 bits.
std::array<glm::uvec4, 6> takeEnds(BlockBits& bits, const Bc7Mode& mode) {
  std::array<glm::uvec4, 6> all{};
  const auto ends = std::span(all).first(std::size_t{2} * mode.subsets);
  glm::uvec4 widths(glm::uvec3(mode.color), mode.alpha);
  for (int channel = 0; channel < 4; ++channel) {
    for (glm::uvec4& end : ends) end[channel] = bits.take(widths[channel]);
  }
  if (mode.low_bits > 0) {
    std::uint32_t low = 0;
    for (std::size_t i = 0; i < ends.size(); ++i) {
      if (i % 2 == 0 || mode.low_bits == 2) low = bits.take(1);
      ends[i] = (ends[i] << 1U) | low;
    }
    widths += 1U;
  }
  for (glm::uvec4& end : ends) {
    const glm::uvec4 high = end << (8U - widths);
    end = high | (high >> widths);
    if (mode.alpha == 0) end.a = 255;
  }
  return all;
}

/// For each texel, its share of the second end, in 64ths.
std::array<std::uint32_t, 16> takeWeights(BlockBits& bits, std::uint32_t width, const Partition& partition) {
  const std::uint32_t steps = (1U << width) - 1;
  std::array<std::uint32_t, 16> weights{};
  for (std::size_t i = 0; i < weights.size(); ++i) {
    weights[i] = ((64 * bits.take(partition.isAnchor(i) ? width - 1 : width)) + (steps / 2)) / steps;
  }
  return weights;
}

}  // namespace

Block decodeBc7(ByteSpan bytes) {
  Block block{};
  const auto number = static_cast<std::uint32_t>(std::countr_zero(numberInBlock<std::uint8_t>(bytes, 0)));
  if (number >= kBc7Modes.size()) return block;  // reserved, and defined as clear black
  const Bc7Mode& mode = kBc7Modes[number];
  BlockBits bits(bytes);
  bits.take(number + 1);
  const Partition partition{.subsets = mode.subsets, .number = bits.take(mode.partition)};
  const std::uint32_t rotation = bits.take(mode.rotation);
  const bool swaps_indices = bits.take(mode.index_choice) != 0;
  const std::array<glm::uvec4, 6> ends = takeEnds(bits, mode);
  std::array<std::uint32_t, 16> of_color = takeWeights(bits, mode.index, partition);
  std::array<std::uint32_t, 16> of_alpha =
      mode.second_index == 0 ? of_color : takeWeights(bits, mode.second_index, partition);
  if (swaps_indices) std::swap(of_color, of_alpha);

  for (std::size_t i = 0; i < block.size(); ++i) {
    const std::size_t first = 2 * partition.subsetOf(i);
    const glm::uvec4 weight(glm::uvec3(of_color[i]), of_alpha[i]);
    block[i] = (((64U - weight) * ends[first]) + (weight * ends[first + 1]) + 32U) / 64U;
    if (rotation != 0) std::swap(block[i].a, block[i][static_cast<int>(rotation - 1)]);
  }
  return block;
}

}  // namespace myr::blocks
