// Dual-quaternion skinning, as animation.h describes it.
#pragma once

#include <myriad/animation.h>

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

namespace app {

struct DualBone {
  explicit DualBone(const glm::mat4x3& bone);

  glm::dmat3 stretch{};
  glm::dquat real{};
  glm::dquat dual{};
};

/// The blend of a vertex's dual bones. The heaviest must come first.
class DualBlend {
 public:
  void add(const DualBone& bone, double weight);
  /// Times the sum of the weights, so that other joints can be added to it.
  [[nodiscard]] glm::dmat4x3 matrix() const;

 private:
  double weight_ = 0.0;
  glm::dmat3 stretch_{0.0};
  glm::dquat first_{0.0, 0.0, 0.0, 0.0};
  glm::dquat real_{0.0, 0.0, 0.0, 0.0};
  glm::dquat dual_{0.0, 0.0, 0.0, 0.0};
};

}  // namespace app
