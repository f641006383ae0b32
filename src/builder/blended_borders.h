// A blended surface can have no skirt, since whatever overlaps is blended twice. Its open border stays so close to the
// source's instead that a gap or an overlap is a small part of a pixel.
#pragma once

#include <span>
#include <vector>

#include "builder/deformation_table.h"

namespace myr::builder {

/// The points of a patch's blended borders that must stay.
struct Pins {
  std::vector<glm::vec3> points;
  float stray = 0.0F;  ///< How far the rest are from the lines between those, at most.
};

inline bool isBlended(const Vertex& vertex, std::span<const Material> materials) {
  return materials[vertex.material].builtAlphaMode() == AlphaMode::kBlend;
}

/// Few of them, which leave the rest within `tolerance`. A border that is all within that of one point gets none.
Pins pinBlendedBorders(const Patch& patch, float tolerance, std::span<const Material> materials,
                       const DeformationTable& deformations);

}  // namespace myr::builder
