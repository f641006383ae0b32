// Where each plant of the forest stands. Below a `size` of 1, its woods and its grass reach less far; what is near the
// hamlet stays put.
#pragma once

#include <vector>

#include "demos/forest/species.h"

namespace app::demos::forest {

/// Woods keep clear of the eye of the first camera, and of the oak that stands behind the hamlet.
constexpr glm::vec2 kEye{-5.0F, 80.0F};
constexpr glm::vec2 kOldestOak{-17.0F, -14.0F};

struct Spot {
  glm::vec3 position{0.0F};
  float yaw = 0.0F;
  float scale = 1.0F;
};

struct Planting {
  std::array<std::vector<Spot>, kSpeciesCount> plants;
  std::vector<Spot> boulders;
};

Planting planPlanting(double size);

}  // namespace app::demos::forest
