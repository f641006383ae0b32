// Whether one mesh is the foliage of a plant, by its own evidence.
#pragma once

#include <string_view>

#include "core/source.h"

namespace myr::builder {

enum class PlantVerdict : std::uint8_t {
  kNoLeaves,
  kLeavesIfBorne,  ///< A trunk under them, or sure leaves among them, would settle it.
  kLeaves,
};

struct PlantSurvey {
  PlantVerdict verdict = PlantVerdict::kNoLeaves;
  BasicBox<double> crown;  ///< Around its leaves, in the world.
};

/// `node_name` is that of a node that shows the mesh. It takes time in proportion to the mesh's size.
PlantSurvey surveyPlant(const Source& source, const TriangleMesh& mesh, const glm::dmat4& world_from_mesh,
                        std::string_view node_name);

/// True if a mesh is all stems and branches, with no bulk such as a head or a wall has.
bool isWoody(const TriangleMesh& mesh, const glm::dmat4& world_from_mesh);

}  // namespace myr::builder
