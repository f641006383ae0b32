#pragma once

#include "demos/model.h"

namespace app::demos {

/// No building reaches further than this from its centre, along either axis.
constexpr float kBuildingReach = 14.5F;

/// A block or a tower, whose plan, windows, cornices and colours all follow from the seed. It stands on the origin.
/// Its masonry is as fine as it takes to give about `triangles`.
Mesh makeBuilding(std::uint64_t seed, std::uint32_t floors, std::uint32_t triangles, std::uint32_t material);

}  // namespace app::demos
