#include "animation/inverse_kinematics.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <optional>

#include "animation/mixer.h"
#include "core/error.h"

namespace myr::animation {
namespace {

using Direction = std::optional<glm::dvec3>;

/// A length below this share of another is rounding, and has no direction.
constexpr double kNegligible = 1.0e-6;
/// Radians. A limb that is bent less is straight, and may bend any way without twisting.
constexpr double kStraight = 1.0e-3;

Direction directionOf(const glm::dvec3& vector, double least_length = 0.0) {
  const double length = glm::length(vector);
  return length > least_length ? Direction(vector / length) : std::nullopt;
}

/// The way that `vector` leans from a unit axis.
Direction leanOf(const glm::dvec3& vector, const glm::dvec3& axis, double least_angle = kNegligible) {
  return directionOf(vector - (axis * glm::dot(vector, axis)), least_angle * glm::length(vector));
}

/// At right angles to a unit vector, and upward if it can be.
glm::dvec3 across(const glm::dvec3& axis) { return leanOf({0.0, 1.0, 0.0}, axis).value_or(glm::dvec3(0.0, 0.0, 1.0)); }

struct Turn {
  double angle = 0.0;
  glm::dvec3 axis{0.0};

  [[nodiscard]] glm::dquat rotation() const { return glm::angleAxis(angle, axis); }
};

/// The shortest, from one unit vector to another.
Turn turnBetween(const glm::dvec3& from, const glm::dvec3& to) {
  const glm::dvec3 normal = glm::cross(from, to);
  return {.angle = std::atan2(glm::length(normal), glm::dot(from, to)),
          .axis = directionOf(normal, kNegligible).value_or(across(from))};
}

glm::dquat partOf(const glm::dquat& rotation, double share) {
  return glm::normalize(share == 1.0 ? rotation : glm::slerp(glm::identity<glm::dquat>(), rotation, share));
}

/// Turns a joint about its own position, with all that descend from it.
void turnSubtree(const Skeleton& skeleton, std::uint32_t joint, const glm::dquat& rotation, std::span<Affine> joints) {
  const glm::dvec3 pivot = positionOf(joints[joint]);
  glm::dmat4 matrix = glm::mat4_cast(rotation);
  matrix[3] = {pivot - (rotation * pivot), 1.0};
  const Affine turn = toAffine(matrix);
  for (const std::uint32_t moved : skeleton.subtree(joint)) joints[moved] = concatenate(turn, joints[moved]);
}

/// Two bones in a plane.
struct Limb {
  glm::dvec3 upper;
  glm::dvec3 lower;
  glm::dvec3 hinge;  ///< The plane's normal.

  /// The orientation of one of them: along it, and about the hinge.
  [[nodiscard]] glm::dquat frame(const glm::dvec3& bone) const {
    const glm::dvec3 along = glm::normalize(bone);
    const glm::dvec3 side = glm::normalize(glm::cross(hinge, along));
    return glm::quat_cast(glm::dmat3(along, side, glm::cross(along, side)));
  }
};

/// Both are in model space, and the lower bone's comes first.
struct LimbTurns {
  glm::dquat upper = glm::identity<glm::dquat>();
  glm::dquat lower = glm::identity<glm::dquat>();
};

/// `target` is from the start of the upper bone.
LimbTurns turnsToReach(const glm::dvec3& upper, const glm::dvec3& lower, const glm::dvec3& target,
                       const glm::dvec3& pole) {
  const double a = glm::length(upper);
  const double b = glm::length(lower);
  if (a + b == 0.0) return {};
  const double tiny = kNegligible * (a + b);
  const glm::dvec3 old_axis = directionOf(upper + lower, tiny).value_or(across(upper / a));
  const glm::dvec3 axis = directionOf(target, tiny).value_or(old_axis);
  const auto swing = [&] { return turnBetween(old_axis, axis).rotation(); };  // costly, and seldom needed
  if (std::min(a, b) <= tiny) return {.upper = swing()};

  const Direction old_knee = leanOf(upper, old_axis, kStraight);
  const Direction asked_knee = leanOf(pole, axis);
  const glm::dvec3 knee = asked_knee ? *asked_knee : swing() * old_knee.value_or(across(old_axis));
  const Limb before{upper, lower, glm::cross(old_axis, old_knee ? *old_knee : glm::conjugate(swing()) * knee)};

  // The law of cosines gives how far along the axis the knee lies.
  const double distance = std::clamp(glm::length(target), std::abs(a - b), a + b);
  const double along = distance > tiny ? ((distance * distance) + (a * a) - (b * b)) / (2.0 * distance) : 0.0;
  const glm::dvec3 to_knee = (axis * along) + (knee * std::sqrt(std::max((a * a) - (along * along), 0.0)));
  const Limb after{to_knee, (axis * distance) - to_knee, glm::cross(axis, knee)};

  const glm::dquat whole = after.frame(after.upper) * glm::conjugate(before.frame(before.upper));
  return {.upper = whole,
          .lower = glm::conjugate(whole) * after.frame(after.lower) * glm::conjugate(before.frame(before.lower))};
}

void checkDescends(const Skeleton& skeleton, std::uint32_t joint, std::uint32_t ancestor) {
  const std::string& ancestor_name = skeleton.joint(ancestor).name;
  const std::string& name = skeleton.joint(joint).name;
  if (skeleton.descends(joint, ancestor)) return;
  fail(ErrorCode::kInvalidArgument, "joint {} does not descend from joint {}", label(name, joint),
       label(ancestor_name, ancestor));
}

}  // namespace

void solve(const LookAt& look, const Skeleton& skeleton, std::span<Affine> joints) {
  std::ignore = skeleton.joint(look.joint);
  checkWeight(look.weight);
  checkArgument(isFinite(look.target) && isFinite(look.forward), "its target or its forward is not finite");
  checkArgument(look.max_angle > 0.0, "its max_angle must be positive, not {}", look.max_angle);

  const glm::dvec3 position = positionOf(joints[look.joint]);
  const Direction from = directionOf(glm::dmat3(toMatrix(joints[look.joint])) * look.forward);
  const Direction to = directionOf(look.target - position, kNegligible * glm::length(position));
  if (!from || !to) return;
  Turn turn = turnBetween(*from, *to);
  turn.angle = std::min(turn.angle, look.max_angle) * look.weight;
  turnSubtree(skeleton, look.joint, turn.rotation(), joints);
}

void solve(const Reach& reach, const Skeleton& skeleton, std::span<Affine> joints) {
  const auto [root, middle, end] = reach.joints;
  checkDescends(skeleton, middle, root);
  checkDescends(skeleton, end, middle);
  checkWeight(reach.weight);
  checkArgument(isFinite(reach.target) && isFinite(reach.pole) && isFinite(reach.end_rotation),
                "its target, its pole or its end_rotation is not finite");
  if (reach.weight == 0.0F) return;

  const glm::dvec3 start = positionOf(joints[root]);
  const glm::dvec3 knee = positionOf(joints[middle]);
  const LimbTurns full = turnsToReach(knee - start, positionOf(joints[end]) - knee, reach.target - start, reach.pole);
  const LimbTurns turns{partOf(full.upper, reach.weight), partOf(full.lower, reach.weight)};
  turnSubtree(skeleton, middle, turns.lower, joints);
  turnSubtree(skeleton, root, turns.upper, joints);

  if (reach.end_rotation == glm::dvec4(0.0)) return;
  const glm::dvec4 unit = glm::normalize(reach.end_rotation);
  const glm::dquat wanted = partOf(glm::dquat::wxyz(unit.w, unit.x, unit.y, unit.z), reach.weight);
  turnSubtree(skeleton, end, wanted * glm::conjugate(turns.upper * turns.lower), joints);
}

}  // namespace myr::animation
