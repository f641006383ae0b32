#pragma once

#include <cstdint>
#include <vector>

#include "builder/quantize.h"
#include "core/scene_description.h"

namespace myr::builder {

/// The ways in which a mesh's bones can move against each other. Lengths are in grid steps, as the mesh is bound.
struct Skeleton {
  struct Joint {
    std::uint32_t parent = 0;  ///< An earlier joint. The first stands for the world.
    glm::vec3 pivot{0.0F};
    bool turns = true;   ///< False if it only repeats its one child's pivot.
    float slide = 0.0F;  ///< The furthest that the scene or a clip moves its pivot against its parent.
  };

  /// From the first skin that shows mesh `index` of `scene`. Without one, each bone turns about its own middle.
  Skeleton(const SceneDescription& scene, std::uint32_t index, const QuantizedMesh& mesh);

  std::vector<Joint> joints{Joint{}};
  std::vector<std::uint32_t> joint_of_bone;
};

}  // namespace myr::builder
