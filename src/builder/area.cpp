#include "builder/area.h"

#include <algorithm>

namespace myr::builder {

std::vector<AreaSlope> findAreaSlopes(std::span<const glm::vec3> positions, std::span<const std::uint32_t> points,
                                      std::span<const std::uint32_t> indices) {
  std::vector<AreaSlope> slopes(positions.size());
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const Triangle corners{positions[indices[i]], positions[indices[i + 1]], positions[indices[i + 2]]};
    const glm::vec3 normal = normalOf(corners);
    const float length = glm::length(normal);
    for (std::size_t corner = 0; corner < 3 && length > 0.0F; ++corner) {
      const glm::vec3 opposite = corners[(corner + 2) % 3] - corners[(corner + 1) % 3];
      AreaSlope& slope = slopes[points[indices[i + corner]]];
      slope.gradient += glm::cross(normal / length, opposite);
      slope.ring += glm::length(opposite);
    }
  }
  return slopes;
}

float solveForArea(const glm::vec3& areas, float wanted) {
  if (wanted <= areas.x || areas.z <= areas.x) return 0.0F;
  if (wanted >= areas.z) return 1.0F;
  const float rise = areas.z - areas.x;
  const float curve = std::clamp(2.0F * (areas.x + areas.z - (2.0F * areas.y)) / rise, 0.0F, 1.0F);
  const float share = (wanted - areas.x) / rise;
  return 2.0F * share / (1.0F - curve + std::sqrt(((1.0F - curve) * (1.0F - curve)) + (4.0F * curve * share)));
}

}  // namespace myr::builder
