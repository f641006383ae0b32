// How a surface's area changes as its points move, for giving back what simplifying took.
#pragma once

#include <span>
#include <vector>

#include "builder/patch.h"

namespace myr::builder {

/// How the area around a point grows as it moves.
struct AreaSlope {
  glm::vec3 gradient{0.0F};  ///< Twice that of the area: along a sheet at its rim, and out of a tube.
  float ring = 0.0F;         ///< The length of the edges opposite the point, which the gradient cannot exceed.

  /// Of unit length, unless the surface goes on smoothly all round.
  [[nodiscard]] glm::vec3 way() const {
    return ring == 0.0F ? glm::vec3(0.0F) : gradient / std::max(glm::length(gradient), ring / 2.0F);
  }
};

/// For each point. `points` is from findPoints.
std::vector<AreaSlope> findAreaSlopes(std::span<const glm::vec3> positions, std::span<const std::uint32_t> points,
                                      std::span<const std::uint32_t> indices);

/// Where a parabola through `areas`, at 0, 1/2 and 1, reaches `wanted`; from 0 to 1.
float solveForArea(const glm::vec3& areas, float wanted);

}  // namespace myr::builder
