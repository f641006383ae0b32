// A cast's poses as plain matrices and weights, for what deforms meshes itself: the ordinary renderer, and export.
#pragma once

#include <span>
#include <vector>

#include "animation/cast.h"

namespace app {

/// A mesh in the world. It is morphed, then skinned, and then transformed.
struct PlacedMesh {
  /// The most that it lengthens any vector, morphs aside.
  [[nodiscard]] double scale() const;

  std::uint32_t mesh = 0;
  glm::dmat4 transform{1.0};
  std::span<const glm::mat4x3> skin;     ///< Each joint times its inverse bind. Empty if it is rigid.
  std::span<const float> morph_weights;  ///< From that of its first target. Empty if all are 0.
};

/// The instances of a scene that stand as their nodes do.
std::vector<PlacedMesh> placeInstances(const Contents& contents);

class PosedMeshes {
 public:
  PosedMeshes() = default;
  PosedMeshes(PosedMeshes&&) = delete;

  /// Adds every mesh of every actor to `meshes`. They point into this, until the next call.
  void pose(const Cast& cast, std::vector<PlacedMesh>& meshes);

 private:
  void animate(const Cast& cast, const MyrSkeletonInfo& skeleton);

  std::vector<MyrAffine> joints_;
  std::vector<float> morph_weights_;
  std::vector<glm::mat4x3> skins_;
};

}  // namespace app
