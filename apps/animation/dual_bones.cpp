#include "animation/dual_bones.h"

#include <bit>

#include "common/failure.h"

namespace app {

DualBone::DualBone(const glm::mat4x3& bone) {
  const auto rows = std::bit_cast<MyrAffine>(glm::transpose(bone));
  MyrDualBone split{};
  call(myrSplitBone, &rows, &split);
  stretch = glm::transpose(glm::mat3(std::bit_cast<glm::mat3x4>(split.stretch)));
  real = glm::dquat::wxyz(split.real[3], split.real[0], split.real[1], split.real[2]);
  dual = glm::dquat::wxyz(split.dual[3], split.dual[0], split.dual[1], split.dual[2]);
}

void DualBlend::add(const DualBone& bone, double weight) {
  if (weight_ == 0.0) first_ = bone.real;
  const double signed_weight = glm::dot(bone.real, first_) < 0.0 ? -weight : weight;
  weight_ += weight;
  stretch_ += bone.stretch * weight;
  real_ += bone.real * signed_weight;
  dual_ += bone.dual * signed_weight;
}

glm::dmat4x3 DualBlend::matrix() const {
  if (weight_ == 0.0) return glm::dmat4x3(0.0);
  glm::dmat4x3 result(glm::mat3_cast(glm::normalize(real_)) * stretch_);
  const glm::dquat shift = dual_ * glm::conjugate(real_) * (2.0 * weight_ / glm::dot(real_, real_));
  result[3] = {shift.x, shift.y, shift.z};
  return result;
}

}  // namespace app
