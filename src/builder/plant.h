// Which meshes are plants, and how they stand.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "builder/builder.h"
#include "builder/quantize.h"
#include "format/plant.h"

namespace myr::builder {

/// A mesh that is a plant or a part of one, in the mesh's own units. The parts of a plant agree in the world.
struct FoundPlant {
  glm::dvec3 root{0.0};
  glm::dvec3 up{0.0, 1.0, 0.0};
  double height = 0.0;
  double crown_radius = 0.0;
  double trunk_radius = 0.0;

  [[nodiscard]] format::Plant onGridOf(const QuantizedMesh& mesh) const;
};

/// One for each mesh. Those that `choices` does not reach are detected.
std::vector<std::optional<FoundPlant>> findPlants(const Source& source, std::span<const Foliage> choices);

}  // namespace myr::builder
