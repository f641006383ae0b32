// UASTC, a subset of ASTC with a simpler layout. The tables are those of the Khronos Data Format Specification, under
// "Universal ASTC Compressed Texture Images".
#include "import/images/uastc.h"

#include <algorithm>
#include <bit>
#include <span>

#include "blocks/block_bits.h"
#include "core/error.h"

namespace myr::import::images {
namespace {

/// For each pattern, the subset of each texel in two bits, from the lowest up.
constexpr std::array<std::uint32_t, 1> kUastcWhole{0};
constexpr std::array<std::uint32_t, 30> kUastcHalves{
    0x50505050, 0x40404040, 0x01010101, 0x54505040, 0x05151555, 0x55545450, 0x00010515, 0x01051555,
    0x50400000, 0x00000105, 0x55544000, 0x01155555, 0x00000115, 0x00005555, 0x55555500, 0x00555555,
    0x55551501, 0x40545555, 0x00405054, 0x00004050, 0x15050100, 0x50545555, 0x15050501, 0x00404050,
    0x50545455, 0x14141414, 0x55000055, 0x11111111, 0x00550055, 0x05145041};
constexpr std::array<std::uint32_t, 19> kUastcOtherHalves{0x00005500, 0x10101010, 0x00010505, 0x50504000, 0x55005555,
                                                          0x04040404, 0x55555040, 0x50505054, 0x05500005, 0x00005454,
                                                          0x15150000, 0x05000005, 0x00005054, 0x55554000, 0x14555555,
                                                          0x01050505, 0x01015555, 0x01051450, 0x00005455};
constexpr std::array<std::uint32_t, 11> kUastcThirds{0xA5A50000, 0xAA005555, 0xAA000055, 0x0000AA55,
                                                     0x25252525, 0x94949494, 0x58585858, 0x56560202,
                                                     0x92929292, 0x55AA0055, 0xA05050A0};

/// Each value of an endpoint has some bits and, with a base of 3 or 5, a digit in that base: a trit or a quint.
struct UastcRange {
  std::uint32_t bits;
  std::uint32_t base = 1;
};

struct UastcMode {
  std::uint32_t code;  ///< A block's first bits.
  std::uint32_t code_bits;
  std::uint32_t hint_bits;  ///< They only help a transcoder.
  std::uint32_t channels;   ///< Two are grey and alpha. A block of one colour has none.
  UastcRange range;
  std::uint32_t weight_bits;
  std::uint32_t planes = 1;  ///< With two, one channel has weights of its own.
  std::uint32_t subsets = 1;
  std::span<const std::uint32_t> patterns = kUastcWhole;
};

constexpr std::array<UastcMode, 19> kUastcModes{{{0x01, 4, 15, 3, {6, 3}, 4},
                                                 {0x35, 6, 15, 3, {8}, 2},
                                                 {0x1D, 5, 15, 3, {4}, 3, 1, 2, kUastcHalves},
                                                 {0x03, 5, 15, 3, {2, 3}, 2, 1, 3, kUastcThirds},
                                                 {0x13, 5, 15, 3, {3, 5}, 2, 1, 2, kUastcHalves},
                                                 {0x0B, 5, 15, 3, {8}, 3},
                                                 {0x1B, 5, 15, 3, {5, 5}, 2, 2},
                                                 {0x07, 5, 15, 3, {3, 5}, 2, 1, 2, kUastcOtherHalves},
                                                 {0x17, 5, 0, 0, {8}, 0},
                                                 {0x0F, 5, 23, 4, {4}, 2, 1, 2, kUastcHalves},
                                                 {0x02, 3, 17, 4, {4, 3}, 4},
                                                 {0x00, 2, 17, 4, {4, 3}, 2, 2},
                                                 {0x06, 3, 17, 4, {6, 3}, 3},
                                                 {0x1F, 5, 23, 4, {8}, 1, 2},
                                                 {0x0D, 5, 23, 4, {8}, 2},
                                                 {0x05, 7, 23, 2, {8}, 4},
                                                 {0x15, 6, 23, 2, {8}, 2, 1, 2, kUastcHalves},
                                                 {0x25, 6, 23, 2, {8}, 2, 2},
                                                 {0x09, 4, 15, 3, {5}, 5}}};

const UastcMode& uastcModeOf(std::uint32_t first_byte) {
  for (const UastcMode& mode : kUastcModes) {
    if (first_byte % (1U << mode.code_bits) == mode.code) return mode;
  }
  fail(ErrorCode::kBadData, "a UASTC block has no valid mode");
}

/// Widens a number by repeating its bits.
std::uint32_t replicateBits(std::uint32_t number, std::uint32_t from, std::uint32_t to) {
  std::uint32_t wide = number << (to - from);
  for (std::uint32_t filled = from; filled < to; filled *= 2) wide |= wide >> filled;
  return wide;
}

/// To 8 bits, by ASTC's rule. With a digit, the lowest bit mirrors the value, the others place it coarsely, and the
/// digit finely.
std::uint32_t unquantizeEndpoint(UastcRange range, std::uint32_t digit, std::uint32_t bits) {
  if (range.base == 1) return replicateBits(bits, range.bits, 8);
  // By the count of bits from 2 on, since UASTC has one base for each.
  constexpr std::array<std::uint32_t, 5> kDigitSteps{93, 26, 22, 6, 5};
  const std::uint32_t rest = bits >> 1U;
  const std::array coarse{rest * 0x116, (rest << 7U) | (rest << 1U) | (rest >> 1U), (rest << 6U) | rest,
                          (rest << 5U) | (rest >> 3U), (rest << 4U) | (rest >> 4U)};
  const std::uint32_t value = ((digit * kDigitSteps[range.bits - 2]) + coarse[range.bits - 2]) >> 2U;
  return bits % 2 == 0 ? value : 255 - value;
}

/// Digits come first, five trits or three quints to a number, which has as few bits as will hold it.
void takeEndpointValues(blocks::BlockBits& bits, UastcRange range, std::span<std::uint32_t> values) {
  const std::size_t in_number = range.base == 3 ? 5 : 3;
  for (std::size_t first = 0; first < values.size(); first += in_number) {
    const std::span digits = values.subspan(first, std::min(in_number, values.size() - first));
    std::uint32_t numbers = 1;
    for (std::size_t i = 0; i < digits.size(); ++i) numbers *= range.base;
    std::uint32_t number = bits.take(static_cast<std::uint32_t>(std::bit_width(numbers - 1)));
    for (std::uint32_t& digit : digits) {
      digit = number % range.base;
      number /= range.base;
    }
  }
  for (std::uint32_t& value : values) value = unquantizeEndpoint(range, value, bits.take(range.bits));
}

/// Two for each subset, widened to 16 bits.
std::array<glm::uvec4, 6> takeUastcEndpoints(blocks::BlockBits& bits, const UastcMode& mode) {
  const std::size_t in_subset = std::size_t{2} * mode.channels;
  std::array<std::uint32_t, 18> values{};
  takeEndpointValues(bits, mode.range, std::span(values).first(in_subset * mode.subsets));
  std::array<glm::uvec4, 6> endpoints{};
  for (std::size_t i = 0; i < std::size_t{2} * mode.subsets; ++i) {
    glm::uvec4 value(255);
    for (std::size_t channel = 0; channel < mode.channels; ++channel) {
      value[static_cast<int>(channel)] = values[(i / 2 * in_subset) + (2 * channel) + (i % 2)];
    }
    endpoints[i] = 257U * (mode.channels == 2 ? glm::uvec4(value.x, value.x, value.x, value.y) : value);
  }
  return endpoints;
}

/// A share of the second endpoint, in 64ths. That of an anchor, the first texel of a subset, lacks its highest bit.
std::uint32_t takeUastcWeight(blocks::BlockBits& bits, std::uint32_t width, bool is_anchor) {
  const std::uint32_t weight = replicateBits(bits.take(is_anchor ? width - 1 : width), width, 6);
  return weight > 32 ? weight + 1 : weight;
}

}  // namespace

blocks::Block decodeUastc(ByteSpan bytes) {
  const UastcMode& mode = uastcModeOf(blocks::numberInBlock<std::uint8_t>(bytes, 0));
  blocks::BlockBits bits(bytes);
  bits.take(mode.code_bits + mode.hint_bits);
  blocks::Block block{};
  if (mode.channels == 0) {
    block.fill(glm::u8vec4{bits.take(8), bits.take(8), bits.take(8), bits.take(8)});
    return block;
  }

  const std::uint32_t pattern = bits.take(static_cast<std::uint32_t>(std::bit_width(mode.patterns.size() - 1)));
  checkData(pattern < mode.patterns.size(), "a UASTC block has no valid pattern");
  const int second_plane = mode.planes == 2 && mode.channels > 2 ? static_cast<int>(bits.take(2)) : 3;
  const std::array<glm::uvec4, 6> endpoints = takeUastcEndpoints(bits, mode);

  std::array<bool, 3> is_begun{};
  for (std::size_t i = 0; i < block.size(); ++i) {
    const std::size_t subset = (mode.patterns[pattern] >> (2 * i)) & 3U;
    glm::uvec4 weight(takeUastcWeight(bits, mode.weight_bits, !is_begun[subset]));
    if (mode.planes == 2) weight[second_plane] = takeUastcWeight(bits, mode.weight_bits, !is_begun[subset]);
    is_begun[subset] = true;
    block[i] = (((64U - weight) * endpoints[2 * subset]) + (weight * endpoints[(2 * subset) + 1]) + 32U) >> 14U;
  }
  return block;
}

}  // namespace myr::import::images
