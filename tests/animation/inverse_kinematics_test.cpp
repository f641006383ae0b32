#include "animation/rig.h"

namespace test::this_file {
namespace {

enum : std::uint8_t { kPelvis, kHip, kTwist, kOtherLeg, kKnee, kAnkle, kToe };

/// The hip is at the pelvis's origin, and a twist joint lies halfway down the thigh.
myriad::Skeleton makeLeg(const glm::dvec3& thigh, const glm::dvec3& shin, const glm::dmat4& pelvis = glm::dmat4(1.0)) {
  Rig rig;
  rig.add("pelvis", MYR_NONE, pelvis);
  rig.add("hip", kPelvis);
  rig.add("twist", kHip, shifted(thigh / 2.0));
  rig.add("other leg", kPelvis, shifted(kX));
  rig.add("knee", kTwist, shifted(thigh / 2.0));
  rig.add("ankle", kKnee, shifted(shin));
  rig.add("toe", kAnkle, shifted(kZ));
  return skeletonOf(rig);
}

Posed reaching(const myriad::Skeleton& leg, const glm::vec3& target, const glm::vec3& pole = {}, float weight = 1.0F,
               const std::vector<float>& end = {0, 0, 0, 0}) {
  return Posed(leg, {.reaches = {{.joints = {kHip, kKnee, kAnkle},
                                  .target = {target.x, target.y, target.z},
                                  .pole = {pole.x, pole.y, pole.z},
                                  .end_rotation = {end[0], end[1], end[2], end[3]},
                                  .weight = weight}}});
}

double boneLength(const Posed& posed, std::uint32_t from, std::uint32_t to) {
  return glm::distance(posed.position(from), posed.position(to));
}

TEST(Reach, AStraightLegBendsIntoTheRightTriangleWithoutTwisting) {
  const Posed posed = reaching(makeLeg(-3.0 * kY, -4.0 * kY), -5.0 * kY, kZ);
  EXPECT_TRUE(isNear(posed.matrix(kHip), turned(-std::atan2(4.0, 3.0), kX)));
  EXPECT_TRUE(isNear(posed.matrix(kKnee), shifted({0.0, -1.8, 2.4}) * turned(std::atan2(3.0, 4.0), kX)));
  EXPECT_TRUE(isNear(posed.position(kAnkle), -5.0 * kY));
  EXPECT_TRUE(isNear(posed.matrix(kOtherLeg), shifted(kX)));
}

TEST(Reach, ComesAsNearAsItCanKeepsItsBonesAndBendsTowardThePole) {
  Random random(3);
  for (int i = 0; i < 300; ++i) {
    const glm::dmat4 pelvis = shifted(randomPoint(random)) * turned(i, randomPoint(random)) *
                              scaled(i % 3 == 0 ? glm::dvec3(-1.5, 0.7, 1.0) : glm::dvec3(1.0));
    const myriad::Skeleton leg = makeLeg(randomPoint(random), randomPoint(random), pelvis);
    const Posed rest(leg);
    const double thigh = boneLength(rest, kHip, kKnee);
    const double shin = boneLength(rest, kKnee, kAnkle);
    const glm::dvec3 hip = rest.position(kHip);
    const glm::dvec3 axis = glm::normalize(randomPoint(random));
    const double distance = random.between(0.01F, 2.5F);
    const glm::dvec3 pole = randomPoint(random);

    const Posed posed = reaching(leg, hip + (axis * distance), pole);
    const double reached = std::clamp(distance, std::abs(thigh - shin), thigh + shin);
    ASSERT_TRUE(isNear(posed.position(kAnkle), hip + (axis * reached), 1.0e-4)) << i;
    ASSERT_TRUE(isNear(posed.position(kHip), hip));
    ASSERT_NEAR(boneLength(posed, kHip, kKnee), thigh, 1.0e-5);
    ASSERT_NEAR(boneLength(posed, kKnee, kAnkle), shin, 1.0e-5);
    const glm::dvec3 hinge = glm::cross(axis, posed.position(kKnee) - hip);
    ASSERT_TRUE(isNear(hinge, glm::normalize(glm::cross(axis, pole)) * glm::length(hinge), 1.0e-4)) << i;
  }
}

TEST(Reach, KeepsTheBendThatItHasWithoutAPoleAndTheKneeAHinge) {
  const myriad::Skeleton leg = makeLeg({1.0, -1.0, 0.0}, {-1.0, -1.0, 0.0});
  EXPECT_TRUE(isNear(reaching(leg, -2.0 * kY).matrix(kToe), Posed(leg).matrix(kToe)));
  EXPECT_TRUE(isNear(reaching(leg, -kY).position(kKnee), {std::sqrt(1.75), -0.5, 0.0}));
  const Posed swung = reaching(leg, {0.3, -1.0, 0.5}, kZ);
  EXPECT_TRUE(isNear(glm::dvec3(swung.matrix(kKnee)[2]), glm::dvec3(swung.matrix(kHip)[2])));
}

TEST(Reach, SurvivesDegenerateLimbsAndTargets) {
  const myriad::Skeleton leg = makeLeg(-kY, -kY);
  EXPECT_TRUE(isNear(reaching(leg, {}, kZ).position(kKnee), kZ));
  EXPECT_TRUE(isNear(reaching(leg, {}).position(kAnkle), {}));
  EXPECT_TRUE(isNear(reaching(leg, -kY, kY).position(kAnkle), -kY));
  EXPECT_TRUE(isNear(reaching(leg, 1.0e30 * kY).position(kAnkle), 2.0 * kY));
  EXPECT_TRUE(isNear(reaching(makeLeg(-kY, kY), kX).position(kAnkle), kX));
  EXPECT_TRUE(isNear(reaching(makeLeg({}, kY), 3.0 * kX).position(kAnkle), kX));
  EXPECT_TRUE(isNear(reaching(makeLeg(kY, {}), 3.0 * kX).position(kAnkle), kX));
  EXPECT_TRUE(isNear(reaching(makeLeg({}, {}), kX).matrix(kAnkle), glm::dmat4(1.0)));
}

TEST(Reach, HasAWeightAndCanKeepAFootLevelOrTiltIt) {
  const myriad::Skeleton leg = makeLeg(-kY, -kY);
  EXPECT_TRUE(isNear(reaching(leg, 5.0 * kX, {}, 0.0F).position(kAnkle), -2.0 * kY));
  EXPECT_TRUE(isNear(reaching(leg, 5.0 * kX, {}, 0.5F).position(kAnkle), std::numbers::sqrt2 * (kX - kY)));
  const glm::dvec3 step(0.2, -1.2, 0.5);
  EXPECT_TRUE(isNear(reaching(leg, step, kZ, 1.0F, {0, 0, 0, 1}).matrix(kToe), shifted(step + kZ)));
  EXPECT_TRUE(
      isNear(reaching(leg, step, kZ, 1.0F, turnsAbout(kX, {0.3})).matrix(kAnkle), shifted(step) * turned(0.3, kX)));
}

TEST(LookAt, TurnsTheShortestWayWithinItsLimit) {
  const myriad::Skeleton leg = makeLeg(-kY, -kY);
  const auto toe = [&](MyrLookAt look) {
    look.joint = kAnkle;
    return shifted(2.0 * kY) * Posed(leg, {.look_ats = {look}}).matrix(kToe) * shifted(-kZ);
  };
  EXPECT_TRUE(isNear(toe({.target = {7, -2, 0}, .weight = 1.0F}), turned(kQuarterTurn, kY)));
  EXPECT_TRUE(isNear(toe({.target = {7, -2, 0}, .max_angle = 0.6F, .weight = 0.5F}), turned(0.3, kY)));
  EXPECT_TRUE(isNear(toe({.target = {7, -2, 0}, .forward = {0, 3, 0}, .weight = 1.0F}), turned(-kQuarterTurn, kZ)));
  EXPECT_TRUE(isNear(toe({.target = {0, -2, -1}, .weight = 1.0F}), turned(2.0 * kQuarterTurn, kY)));
  EXPECT_TRUE(isNear(toe({.target = {0, -2, 0}, .weight = 1.0F}), glm::dmat4(1.0)));
}

}  // namespace
}  // namespace test::this_file
