// How the apps size and place shadows. An engine would have settings for this.
#pragma once

#include <myriad/renderer.h>

#include <limits>

#include "common/contents.h"

namespace app {

/// A box around some scenes or points.
struct Bounds {
  void add(const Contents& contents);
  void add(const glm::dvec3& point);

  glm::dvec3 min{std::numeric_limits<double>::max()};
  glm::dvec3 max{std::numeric_limits<double>::lowest()};
};

/// At which a texel is about a pixel wide, at the far end of its cascade.
std::uint32_t shadowSizeFor(glm::uvec2 view_size);

/// Sets the depths of a draw's shadows to those of the box, as its camera sees it.
void fitShadows(const Bounds& bounds, MyrDrawDesc& draw);

}  // namespace app
