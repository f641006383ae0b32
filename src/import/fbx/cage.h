// What a geometry says of its subdivision.
#pragma once

#include <optional>
#include <vector>

#include "import/fbx/surface.h"

namespace myr::import::fbx {

/// A sharpness is a number of levels for which an edge or a point stays sharp, and 10 is for good.
struct Cage {
  int levels = 0;
  bool keeps_corners = false;                        ///< Of open borders, which are otherwise rounded.
  std::vector<std::uint32_t> polygons;               ///< Those of the surface that have three corners or more.
  std::vector<std::pair<Edge, double>> sharp_edges;  ///< Each is a side of one of those.
  Layer<double> point_sharpness;
  Layer<double> holes;  ///< Polygons that shape the surface, and are then left out.
};

/// None if the geometry is not to be subdivided. Fails if the result would be over the job's limit.
std::optional<Cage> readCage(const Document& document, const Object& geometry, const Surface& surface);

}  // namespace myr::import::fbx
