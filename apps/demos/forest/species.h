// The plants of the forest.
#pragma once

#include "demos/forest/tree.h"

namespace app::demos::forest {

/// Trees come first.
enum Species : std::uint8_t {
  kGiantOak,
  kBeech,
  kMaple,
  kBirch,
  kAspen,
  kSpruce,
  kLarch,
  kPine,
  kHazel,
  kFern,
  kGrass,
  kDaisies,
  kSpeciesCount
};

/// `size` is the demo's.
Mesh growSpecies(Species species, double size, const PlantMaterials& materials);

}  // namespace app::demos::forest
