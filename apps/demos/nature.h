// Things that grow or lie about. Each stands on the origin; `color` is linear.
#pragma once

#include "demos/model.h"

namespace app::demos {

/// One metre tall, of about 14,000 triangles.
Mesh makeConifer(std::uint64_t seed, const glm::vec3& color, std::uint32_t material);

/// About two metres across, of 12 times the square of `cells` triangles.
Mesh makeBoulder(std::uint64_t seed, std::uint32_t cells, const glm::vec3& color, std::uint32_t material);

}  // namespace app::demos
