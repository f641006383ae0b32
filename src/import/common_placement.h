// Opacity becomes the alpha of the colour's image, and metalness a channel of the roughness's. If a model places the
// two differently, both are first drawn again in one placement.
#pragma once

#include <array>

#include "import/image_library.h"

namespace myr::import {

/// Around the UVs of some triangles.
struct UvBounds {
  glm::vec2 least{INFINITY};
  glm::vec2 most{-INFINITY};

  void add(const glm::vec2& uv) {
    least = glm::min(least, uv);
    most = glm::max(most, uv);
  }
  [[nodiscard]] bool empty() const { return least.x > most.x; }
};

inline bool arePlacedApart(const Map& a, const Map& b) { return a.transform != b.transform || a.wrap != b.wrap; }

/// Two maps that lie alike, and look as these do within `used`. Both have images, and lie on one set of UVs.
std::array<Map, 2> placeTogether(ImportJob& job, ImageLibrary& library, const std::array<Map, 2>& maps,
                                 const UvBounds& used);

}  // namespace myr::import
