#pragma once

#include <myriad/asset.h>

#include <glm/glm.hpp>
#include <myriad/handles.hpp>
#include <vector>

namespace myr::godot {

/// A cut of a node's mesh, morphed and skinned as the file's nodes stand. That is how myrAddModel shows it.
struct PosedCut {
  /// `max_error` is in the mesh's own units. The positions are relative to `center`.
  PosedCut(const MyrAsset& asset, const MyrNode& node, double max_error, glm::dvec3 center);

  /// Moves the surface inward. Vertices that share a place move alike, so no crack opens.
  void shrink(float distance);

  myriad::Cut cut;
  MyrTriangleMesh mesh{};
  std::vector<glm::vec3> positions;  ///< In the mesh's space, or if it is skinned, the model's.
  std::vector<glm::vec3> normals;
};

}  // namespace myr::godot
