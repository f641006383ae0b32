#pragma once

#include <vector>

#include "animation/posed_meshes.h"

namespace app {

/// A mesh after its morph targets and its skin, and before its transform.
class DeformedMesh {
 public:
  /// The arrays of `mesh` must outlive this.
  DeformedMesh(const MeshView& mesh, const PlacedMesh& placed);
  DeformedMesh(DeformedMesh&&) = delete;

  [[nodiscard]] const MeshView& view() const { return view_; }

 private:
  void morph(std::span<const float> weights);
  void skin(std::span<const glm::mat4x3> joints);

  MeshView view_;
  std::vector<glm::vec3> positions_;
  std::vector<glm::vec3> normals_;
  std::vector<glm::vec4> tangents_;
};

}  // namespace app
