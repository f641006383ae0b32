// Turning the joints of a pose toward targets. It works in model space, where a turn moves a whole subtree rigidly, so
// that bones keep their lengths under any scale.
#pragma once

#include "animation/skeleton.h"

namespace myr::animation {

/// As MyrLookAt, with its defaults filled in.
struct LookAt {
  std::uint32_t joint = 0;
  glm::dvec3 target{0.0};
  glm::dvec3 forward{0.0};
  double max_angle = 0.0;
  float weight = 0.0F;
};

/// As MyrReach.
struct Reach {
  std::array<std::uint32_t, 3> joints{};
  glm::dvec3 target{0.0};
  glm::dvec3 pole{0.0};
  glm::dvec4 end_rotation{0.0};
  float weight = 0.0F;
};

/// Both check what they are asked.
void solve(const LookAt& look, const Skeleton& skeleton, std::span<Affine> joints);
void solve(const Reach& reach, const Skeleton& skeleton, std::span<Affine> joints);

}  // namespace myr::animation
