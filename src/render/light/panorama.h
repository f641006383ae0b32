#pragma once

#include <span>
#include <vector>

#include "core/math.h"
#include "layout/light.h"

namespace myr::render {

/// An environment, as the GPU is given it.
struct Panorama {
  glm::uvec2 size{0};
  std::vector<glm::uvec2> texels;  ///< Its sharp level.
  std::vector<layout::SkyPatch> patches;
};

/// `texels` are as in MyrEnvironmentDesc.
Panorama digestPanorama(glm::uvec2 size, std::span<const glm::vec3> texels);

}  // namespace myr::render
