// Finds the sheets that lie along each other or end just inside each other, within a mesh and between meshes.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "builder/scene_rays.h"
#include "builder/survey.h"

namespace myr::builder {

/// The front or the back of a sheet.
struct SheetSide {
  std::uint32_t mesh;
  std::uint32_t sheet;
  int side;  ///< 0 for the front, and 1 for the back.

  auto operator<=>(const SheetSide&) const = default;
};

/// Two sheets that are close at one sample.
struct Overlap {
  enum class Kind : std::uint8_t {
    kNear,    ///< `upper` must be stored finely enough to keep the gap.
    kLayers,  ///< `upper` is seen over `lower`, and looks different.
    kRib,     ///< `lower` ends just behind the front of `upper`, and looks different.
  };

  SheetSide upper;
  SheetSide lower;
  Kind kind;
  glm::vec2 gaps;  ///< In the units of the upper's mesh, and of the lower's.
};

/// One side at one sample.
struct Sighting {
  SheetSide side;
  bool is_hidden;             ///< Something opaque lies close over it.
  bool is_supported = false;  ///< It is seen, and something that looks different lies close under it.
  bool is_overlay = false;    ///< That is the front of something opaque.
};

struct Stacks {
  std::vector<Overlap> overlaps;
  std::vector<Sighting> sightings;
  std::vector<SheetSide> rims;  ///< Once for each sample of its rim.
};

/// `surveys` has one for each mesh. `rays` has those that have sheets.
Stacks sampleStacks(const Source& source, std::span<const Survey> surveys, const SceneRays& rays);

}  // namespace myr::builder
