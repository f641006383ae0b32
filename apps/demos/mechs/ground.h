// The parade ground: dunes around the origin, within a ring of mountains.
#pragma once

#include "demos/model.h"

namespace app::demos::mechs {

struct Footing {
  float height = 0.0F;
  glm::vec2 slope{0.0F};
};

/// Of the dunes, at an x and z. It is quick enough to call for every foot in every frame.
Footing footingAt(glm::vec2 place);

/// `detail` scales the edges along a length.
Mesh makeGround(std::uint32_t material, float detail);

}  // namespace app::demos::mechs
