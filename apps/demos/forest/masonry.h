// Buildings of stone and tile, made of pieces that can be knocked off. Each stands on the origin.
#pragma once

#include "demos/model.h"

namespace app::demos::forest {

/// `half_size` is along X, which is the way of its ridge, and Z.
Mesh makeHouse(glm::vec2 half_size, std::uint32_t floors, std::uint32_t material);

/// Eight-sided, with battlements.
Mesh makeTower(float radius, std::uint32_t floors, std::uint32_t material);

}  // namespace app::demos::forest
