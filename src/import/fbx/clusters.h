// A skin's clusters: each is a bone, with the points that it moves.
#pragma once

#include <vector>

#include "import/fbx/surface.h"

namespace myr::import::fbx {

/// Matrices are in metres and the file's axes, as they were when the skin was bound.
struct Cluster {
  const Object* bone =
      nullptr;  ///< Null for the model that shows the mesh, which carries the points that no bone does.
  glm::dmat4 bone_from_model{1.0};
  glm::dmat4 world_from_bone{1.0};
  bool has_bind = true;  ///< If not, the file lacks those two, and the skin counts as bound at rest.
};

/// Gives the surface its joints and weights. The joints are places in the result, which is empty if there is no skin.
std::vector<Cluster> readClusters(const Document& document, const Object& geometry, Surface& surface);

}  // namespace myr::import::fbx
