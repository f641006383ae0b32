#pragma once

#include <span>

#include "import/fbx/clusters.h"
#include "import/fbx/hierarchy.h"

namespace myr::import::fbx {

/// One model's use of a skinned geometry.
struct SkinUse {
  std::span<const Cluster> clusters;
  std::uint32_t node = 0;              ///< That shows the mesh.
  std::uint32_t model_node = 0;        ///< `node` or its parent.
  std::uint32_t first_model_node = 0;  ///< Of the geometry's first use.
  glm::dmat4 model_from_mesh{1.0};
};

/// Gives each use a skin. The scene must have its clips, as some uses need copies of joints and their tracks.
void addSkins(const Document& document, const Hierarchy& hierarchy, std::span<const SkinUse> uses);

}  // namespace myr::import::fbx
