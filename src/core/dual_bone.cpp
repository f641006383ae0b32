#include "core/dual_bone.h"

namespace myr {
namespace {

/// Newton's method, with the matrix scaled to a volume of 1 before each step: Higham, "Computing the Polar
/// Decomposition, with Applications" (1986).
glm::dmat3 nearestTurn(glm::dmat3 matrix) {
  constexpr double kLeastVolume = 1.0e-9;
  matrix /= maxScale(matrix);
  if (!(std::abs(glm::determinant(matrix)) > kLeastVolume)) return glm::dmat3(1.0);
  for (int step = 0; step < 8; ++step) {
    matrix /= std::cbrt(glm::determinant(matrix));
    matrix = (matrix + glm::transpose(glm::inverse(matrix))) / 2.0;
  }
  return matrix;
}

}  // namespace

DualBone::DualBone(const glm::dmat4& bone)
    : stretch(bone),
      real(glm::normalize(glm::quat_cast(nearestTurn(stretch)))),
      dual(glm::dquat(0.0, glm::dvec3(bone[3]) / 2.0) * real) {
  stretch = glm::mat3_cast(glm::conjugate(real)) * stretch;
}

void DualBlend::add(const DualBone& bone, double weight) {
  if (weight_ == 0.0) first_ = bone.real;
  const double signed_weight = glm::dot(bone.real, first_) < 0.0 ? -weight : weight;
  weight_ += weight;
  stretch_ += bone.stretch * weight;
  real_ += bone.real * signed_weight;
  dual_ += bone.dual * signed_weight;
}

glm::dvec4 DualBlend::apply(const glm::dvec3& point) const {
  if (weight_ == 0.0) return glm::dvec4(0.0);
  const glm::dquat shift = dual_ * glm::conjugate(real_) * (2.0 * weight_ / glm::dot(real_, real_));
  return {(glm::normalize(real_) * (stretch_ * point)) + glm::dvec3(shift.x, shift.y, shift.z), weight_};
}

}  // namespace myr
