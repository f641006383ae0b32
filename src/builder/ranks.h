// Close layers: cloth on a body, a decal on a hull, a road on the ground. Once the error of either passes the gap
// between two, their depths no longer say which is on top. So each gets a rank, by which the renderer biases its depth.
#pragma once

#include <span>

#include "builder/survey.h"

namespace myr::builder {

/// Of a sheet that ends just inside another, and of nothing else.
constexpr std::int8_t kRibRank = -1;
/// The highest that keeps a sheet behind one of rank 0 at any level.
constexpr std::int8_t kSunkRank = -2;

/// Fills in what the sheets of `surveys` know of each other. There is one for each of the source's meshes.
void rankLayers(const Source& source, std::span<Survey> surveys);

}  // namespace myr::builder
