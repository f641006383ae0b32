// The loops run over whole rows of one type, which compilers turn into vector instructions.
#include "format/tile_dct.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/error.h"

namespace myr::format {
namespace {

using FloatBlock = std::array<float, kDctTexels>;
using ShortBlock = std::array<std::int16_t, kDctTexels>;
using PackedBlock = std::array<std::uint32_t, kDctTexels>;

/// Half the cosine of k sixteenths of pi, in 65536ths. The first is the weight of frequency zero.
constexpr std::array<std::int16_t, 9> kHalfCosines{23170, 32138, 30274, 27246, 23170, 18205, 12540, 6393, 0};

/// The orthonormal basis, by frequency and then place, in 65536ths.
constexpr auto kDctBasis = [] {
  std::array<std::array<std::int16_t, kDctSide>, kDctSide> basis{};
  for (std::size_t u = 0; u < kDctSide; ++u) {
    for (std::size_t x = 0; x < kDctSide; ++x) {
      const std::size_t turn = (((2 * x) + 1) * u) % 32;
      const std::size_t angle = std::min(turn, 32 - turn);
      basis[u][x] = static_cast<std::int16_t>(angle <= 8 ? kHalfCosines[angle] : -kHalfCosines[16 - angle]);
    }
  }
  return basis;
}();

/// Rounding down more often than up saves more bits than a finer step would spend on the error.
constexpr float kRoundingOffset = 0.38F;
/// What it costs to code a zero, and any other level, as the squared error in steps that those bits would buy.
constexpr float kPriceOfZero = 0.05F;
constexpr float kPriceOfLevel = 0.45F;

constexpr float halfCosine(std::size_t k) { return static_cast<float>(kHalfCosines[k]) / 65536.0F; }

/// Transforms each column, and lays it out as a row.
FloatBlock transformColumns(const FloatBlock& from) {
  constexpr std::array<float, 8> kC{halfCosine(0), halfCosine(1), halfCosine(2), halfCosine(3),
                                    halfCosine(4), halfCosine(5), halfCosine(6), halfCosine(7)};
  FloatBlock to;
  for (std::size_t x = 0; x < kDctSide; ++x) {
    const float s0 = from[x] + from[56 + x];
    const float s1 = from[8 + x] + from[48 + x];
    const float s2 = from[16 + x] + from[40 + x];
    const float s3 = from[24 + x] + from[32 + x];
    const float d0 = from[x] - from[56 + x];
    const float d1 = from[8 + x] - from[48 + x];
    const float d2 = from[16 + x] - from[40 + x];
    const float d3 = from[24 + x] - from[32 + x];
    to[8 * x] = kC[4] * ((s0 + s3) + (s1 + s2));
    to[(8 * x) + 1] = (kC[1] * d0) + (kC[3] * d1) + (kC[5] * d2) + (kC[7] * d3);
    to[(8 * x) + 2] = (kC[2] * (s0 - s3)) + (kC[6] * (s1 - s2));
    to[(8 * x) + 3] = (kC[3] * d0) - (kC[7] * d1) - (kC[1] * d2) - (kC[5] * d3);
    to[(8 * x) + 4] = kC[4] * ((s0 + s3) - (s1 + s2));
    to[(8 * x) + 5] = (kC[5] * d0) - (kC[1] * d1) + (kC[7] * d2) + (kC[3] * d3);
    to[(8 * x) + 6] = (kC[6] * (s0 - s3)) - (kC[2] * (s1 - s2));
    to[(8 * x) + 7] = (kC[7] * d0) - (kC[5] * d1) + (kC[3] * d2) - (kC[1] * d3);
  }
  return to;
}

/// The diagonal of each coefficient.
constexpr auto kDiagonalAt = [] {
  ShortBlock diagonals{};
  for (std::size_t i = 0; i < kDctTexels; ++i) diagonals[i] = static_cast<std::int16_t>((i / 8) + (i % 8));
  return diagonals;
}();

/// Rounds, and drops the last diagonals where they are not worth their bits. The prices are fixed, not the coder's own,
/// so that the result does not depend on the rest of the tile.
DctPlane roundCoefficients(FloatBlock coefficients) {
  coefficients[0] = 0.0F;
  DctPlane plane;
  ShortBlock& levels = plane.levels;
  for (std::size_t i = 0; i < kDctTexels; ++i) {
    const float value = coefficients[i];
    levels[i] = static_cast<std::int16_t>(static_cast<int>(value + std::copysign(kRoundingOffset, value)));
  }
  std::int16_t reach = 0;
  for (std::size_t i = 0; i < kDctTexels; ++i) {
    reach = std::max(reach, static_cast<std::int16_t>(kDiagonalAt[i] * static_cast<int>(levels[i] != 0)));
  }

  // Going inward, this is the worth of the diagonals that have been passed and not yet dropped.
  float worth = 0.0F;
  plane.last_diagonal = reach;
  for (int diagonal = reach; diagonal > 0 && worth < 1.0F; --diagonal) {
    for (int v = std::max(diagonal - 7, 0); v <= std::min(diagonal, 7); ++v) {
      const auto i = (7 * static_cast<std::size_t>(v)) + static_cast<std::size_t>(diagonal);
      const auto level = static_cast<float>(levels[i]);
      worth += (level * ((2.0F * coefficients[i]) - level)) - kPriceOfZero -
               ((kPriceOfLevel - kPriceOfZero) * static_cast<float>(levels[i] != 0));
    }
    if (worth > 0.0F) continue;
    worth = 0.0F;
    plane.last_diagonal = diagonal - 1;
  }
  const auto last = static_cast<std::int16_t>(plane.last_diagonal);
  for (std::size_t i = 0; i < kDctTexels; ++i) levels[i] = kDiagonalAt[i] <= last ? levels[i] : std::int16_t{0};
  return plane;
}

std::int16_t wrap16(int value) { return static_cast<std::int16_t>(value); }
std::int16_t highHalf(std::int16_t a, std::int16_t b) { return wrap16((a * b) >> 16); }

/// The inverse transform of each row, in 16ths.
ShortBlock restoreRows(const DctPlane& plane, int step) {
  ShortBlock rows{};
  const auto last = static_cast<std::size_t>(plane.last_diagonal);
  for (std::size_t v = 0; v <= std::min<std::size_t>(last, 7); ++v) {
    std::array<std::uint32_t, kDctSide> sums{};
    for (std::size_t u = 0; u <= std::min<std::size_t>(last - v, 7); ++u) {
      const std::int16_t coefficient = wrap16(plane.levels[(8 * v) + u] * step);
      for (std::size_t x = 0; x < kDctSide; ++x) sums[x] += static_cast<std::uint32_t>(coefficient * kDctBasis[u][x]);
    }
    for (std::size_t x = 0; x < kDctSide; ++x) rows[(8 * v) + x] = static_cast<std::int16_t>((sums[x] + 8192) >> 14U);
  }
  return rows;
}

/// The inverse transform of each column, from 16ths to 32nds. The constants make up for products that round down.
ShortBlock restoreColumns(const ShortBlock& from) {
  ShortBlock to;
  for (std::size_t x = 0; x < kDctSide; ++x) {
    const auto term = [&](std::size_t v, std::size_t k) { return highHalf(from[(8 * v) + x], kHalfCosines[k]); };
    const auto put = [&](std::size_t y, int even, int odd) {
      to[(8 * y) + x] = wrap16(2 * (even + odd));
      to[(8 * (7 - y)) + x] = wrap16(2 * (even - odd));
    };
    const int sum = term(0, 4) + term(4, 4) + 1;
    const int difference = term(0, 4) - term(4, 4);
    const int outer = term(2, 2) + term(6, 6) + 1;
    const int inner = term(2, 6) - term(6, 2);
    put(0, sum + outer, term(1, 1) + term(3, 3) + term(5, 5) + term(7, 7) + 2);
    put(1, difference + inner, term(1, 3) - term(3, 7) - term(5, 1) - term(7, 5) - 1);
    put(2, difference - inner, term(1, 5) - term(3, 1) + term(5, 7) + term(7, 3) + 1);
    put(3, sum - outer, term(1, 7) - term(3, 5) + term(5, 3) - term(7, 1));
  }
  return to;
}

}  // namespace

ForwardDct::ForwardDct(const DctParameters& parameters) {
  glm::mat3 axes;
  for (int i = 0; i < 3; ++i) {
    const std::array<std::int8_t, 3>& axis = parameters.axes[static_cast<std::size_t>(i)];
    axes[i] = glm::vec3(axis[0], axis[1], axis[2]) / 128.0F;
  }
  const glm::mat3 skew = (glm::transpose(axes) * axes) - glm::mat3(1.0F);
  checkArgument(glm::length(skew[0]) + glm::length(skew[1]) + glm::length(skew[2]) < 0.1F,
                "a tile's axes of colour are not orthonormal");
  to_steps_ = glm::inverse(axes) * (4.0F / static_cast<float>(parameters.step));
}

glm::u8vec4 ForwardDct::transform(const DctTexels& texels, DctPlanes& planes) const {
  const auto packed = std::bit_cast<PackedBlock>(texels);
  std::uint32_t differences = 0;
  std::uint32_t red_and_blue = 0;
  std::uint32_t green = 0;
  for (const std::uint32_t texel : packed) {
    differences |= (texel ^ packed[0]) & 0xFFFFFFU;
    red_and_blue += texel & 0xFF00FFU;
    green += texel & 0xFF00U;
  }
  const glm::u8vec4 mean((glm::uvec3(red_and_blue & 0xFFFFU, green >> 8U, red_and_blue >> 16U) + 32U) / 64U, 0);
  if (differences == 0) {
    planes = {};
    return mean;
  }

  std::array<FloatBlock, 3> along;
  const glm::mat3 m = to_steps_;
  for (std::size_t i = 0; i < kDctTexels; ++i) {
    const auto r = static_cast<float>(static_cast<int>(packed[i] & 0xFFU));
    const auto g = static_cast<float>(static_cast<int>((packed[i] >> 8U) & 0xFFU));
    const auto b = static_cast<float>(static_cast<int>((packed[i] >> 16U) & 0xFFU));
    along[0][i] = (m[0].x * r) + (m[1].x * g) + (m[2].x * b);
    along[1][i] = (m[0].y * r) + (m[1].y * g) + (m[2].y * b);
    along[2][i] = (m[0].z * r) + (m[1].z * g) + (m[2].z * b);
  }
  for (std::size_t axis = 0; axis < planes.size(); ++axis) {
    planes[axis] = roundCoefficients(transformColumns(transformColumns(along[axis])));
  }
  return mean;
}

DctTexels inverseDct(const DctPlanes& planes, glm::u8vec4 mean, const DctParameters& parameters) {
  std::array<ShortBlock, 3> channels;  // in 16ths
  for (std::size_t c = 0; c < channels.size(); ++c) channels[c].fill(wrap16((16 * mean[static_cast<int>(c)]) + 9));
  for (std::size_t axis = 0; axis < planes.size(); ++axis) {
    if (planes[axis].last_diagonal == 0) continue;
    const ShortBlock along = restoreColumns(restoreRows(planes[axis], parameters.step));
    for (std::size_t c = 0; c < channels.size(); ++c) {
      const std::int16_t share = wrap16(parameters.axes[axis][c] * 256);
      for (std::size_t i = 0; i < kDctTexels; ++i) channels[c][i] = wrap16(channels[c][i] + highHalf(along[i], share));
    }
  }
  const auto byte = [](std::int16_t value) {
    return static_cast<std::uint16_t>(std::min<std::int16_t>(std::max<std::int16_t>(wrap16(value >> 4), 0), 255));
  };
  std::array<std::uint16_t, std::size_t{2} * kDctTexels> pairs;
  for (std::size_t i = 0; i < kDctTexels; ++i) {
    pairs[2 * i] = static_cast<std::uint16_t>(byte(channels[0][i]) | (byte(channels[1][i]) << 8U));
    pairs[(2 * i) + 1] = static_cast<std::uint16_t>(byte(channels[2][i]) | (mean.a << 8U));
  }
  return std::bit_cast<DctTexels>(pairs);
}

}  // namespace myr::format
