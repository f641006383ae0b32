// The lie of the forest: a hamlet at the origin, in a meadow, among wooded hills. Places are x and z.
#pragma once

#include <array>

#include "demos/model.h"

namespace app::demos::forest {

/// No tree stands further from the hamlet.
constexpr float kWoodsRadius = 1600.0F;

struct Plot {
  glm::vec2 place;
  float yaw;
  glm::vec2 half_size;  ///< A tower's are equal.
  std::uint32_t floors;
};

/// The ground under them is level, at a height of 0.
constexpr auto kHamlet = std::to_array<Plot>({{{2.0F, -6.0F}, 0.2F, {3.8F, 3.8F}, 6},
                                              {{-11.0F, 6.0F}, 0.45F, {6.0F, 3.8F}, 2},
                                              {{12.0F, 9.0F}, -0.9F, {5.0F, 3.4F}, 1}});

/// It is the same at every size of the demo.
float heightAt(glm::vec2 place);

/// From 0 in the open, or in the lake, to 1 under trees.
float woodsAt(glm::vec2 place);

/// From 0 to 1 in the middle of the track that crosses the meadow to the tower.
float trackAt(glm::vec2 place);

/// Adds the ground and the lake. `detail` scales the edges along a length.
void addLand(Model& model, float detail);

}  // namespace app::demos::forest
