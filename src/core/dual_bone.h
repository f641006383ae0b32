// Skinning that keeps a limb's volume: Kavan et al., "Geometric Skinning with Approximate Dual Quaternion Blending"
// (2008). A bone is split into a stretch about the mesh's origin, which blends linearly, and then a rigid motion, which
// blends as a dual quaternion. render/shaders/dual_bones.glsl does the same.
#pragma once

#include <glm/gtc/quaternion.hpp>

#include "core/math.h"

namespace myr {

struct DualBone {
  /// Its turn is the one nearest to the matrix. A mirror or a scale of zero stays in the stretch.
  explicit DualBone(const glm::dmat4& bone);

  glm::dmat3 stretch;
  glm::dquat real;
  glm::dquat dual;
};

/// The blend of a vertex's dual bones. The heaviest must come first: it decides which way round the others turn.
class DualBlend {
 public:
  void add(const DualBone& bone, double weight);
  /// Where it takes a point, times the sum of the weights, which is also its W.
  [[nodiscard]] glm::dvec4 apply(const glm::dvec3& point) const;

 private:
  double weight_ = 0.0;
  glm::dmat3 stretch_{0.0};
  glm::dquat first_{0.0, 0.0, 0.0, 0.0};
  glm::dquat real_{0.0, 0.0, 0.0, 0.0};
  glm::dquat dual_{0.0, 0.0, 0.0, 0.0};
};

}  // namespace myr
