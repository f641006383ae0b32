// Turns a block of 8 by 8 texels into its mean colour and the rounded DCT of what is left, and back.
#pragma once

#include <array>
#include <cstdint>

#include "core/image.h"

namespace myr::format {

constexpr std::uint32_t kDctSide = 8;
constexpr std::uint32_t kDctTexels = kDctSide * kDctSide;
constexpr int kLastDiagonal = 14;

/// In rows from the top.
using DctTexels = std::array<glm::u8vec4, kDctTexels>;

/// The coefficients along one axis of colour.
struct DctPlane {
  /// In steps, at 8v + u for frequencies u across and v down. The first is zero: the mean is kept apart.
  std::array<std::int16_t, kDctTexels> levels{};
  int last_diagonal = 0;  ///< The levels are zero where u + v is more than this.
};

using DctPlanes = std::array<DctPlane, 3>;

struct DctParameters {
  std::uint8_t step = 0;                             ///< In quarters.
  std::array<std::array<std::int8_t, 3>, 3> axes{};  ///< The red, green and blue of each, in 128ths.
};

class ForwardDct {
 public:
  explicit ForwardDct(const DctParameters& parameters);

  /// Returns the mean colour, with an alpha of zero.
  glm::u8vec4 transform(const DctTexels& texels, DctPlanes& planes) const;

 private:
  glm::mat3 to_steps_;
};

/// In integers alone. Alpha comes out as that of `mean`.
DctTexels inverseDct(const DctPlanes& planes, glm::u8vec4 mean, const DctParameters& parameters);

}  // namespace myr::format
