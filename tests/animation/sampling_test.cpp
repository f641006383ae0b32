// Clips against values worked out by hand, and against the glTF specification's formulas in doubles.
#include <glm/gtc/type_ptr.hpp>

#include "animation/rig.h"

namespace test::this_file {
namespace {

/// One track, as the specification's appendix on interpolation has it.
std::vector<double> specified(const MyrTrack& track, std::size_t width, double time) {
  const bool cubic = track.interpolation == MYR_INTERPOLATION_CUBIC;
  const auto value = [&](std::size_t key, std::size_t i, std::size_t part = 1) {
    return double{track.values[((cubic ? (3 * key) + part : key) * width) + i]};
  };
  std::size_t k = 0;
  while (k + 1 < track.key_count && track.times[k + 1] <= time) ++k;
  std::vector<double> result(width);
  for (std::size_t i = 0; i < width; ++i) result[i] = value(k, i);
  if (k + 1 == track.key_count || time <= track.times[k] || track.interpolation == MYR_INTERPOLATION_STEP)
    return result;

  const double span = double{track.times[k + 1]} - track.times[k];
  const double t = (time - track.times[k]) / span;
  glm::dvec2 shares(1.0 - t, t);
  if (track.property == MYR_PROPERTY_ROTATION && !cubic) {
    double cosine = 0.0;
    for (std::size_t i = 0; i < width; ++i) cosine += value(k, i) * value(k + 1, i);
    const double angle = std::acos(std::min(std::abs(cosine), 1.0));
    if (angle > 0.0) shares = glm::sin(shares * angle) / std::sin(angle);
    if (cosine < 0.0) shares.y = -shares.y;
  }
  for (std::size_t i = 0; i < width; ++i) {
    result[i] = cubic ? (((2 * t * t * t) - (3 * t * t) + 1) * value(k, i)) +
                            (span * ((t * t * t) - (2 * t * t) + t) * value(k, i, 2)) +
                            (((-2 * t * t * t) + (3 * t * t)) * value(k + 1, i)) +
                            (span * ((t * t * t) - (t * t)) * value(k + 1, i, 0))
                      : (shares.x * value(k, i)) + (shares.y * value(k + 1, i));
  }
  return result;
}

/// Compares each node with its tracks, relative to its parent as the pose has it.
void expectAsSpecified(const MyrContents* contents, std::uint32_t clip_index, float time) {
  const myriad::Skeleton skeleton = skeletonOf(contents);
  const Posed posed(skeleton, playing(clip_index, time));
  const auto clip = app::get<MyrClip>(myrGetClip, contents, clip_index);
  const glm::dvec3 origin = glm::make_vec3(app::get<MyrSkeletonInfo>(myrGetSkeletonInfo, skeleton.get()).origin);
  for (std::uint32_t i = 0; i < posed.joints.size(); ++i) {
    const auto node = app::get<MyrNode>(myrGetNode, contents, i);
    std::array<std::vector<double>, 4> parts{{{node.translation, node.translation + 3},
                                              {node.rotation, node.rotation + 4},
                                              {node.scale, node.scale + 3},
                                              {node.morph_weights, node.morph_weights + node.morph_count}}};
    for (std::uint32_t index = 0; index < clip.track_count; ++index) {
      const auto track = app::get<MyrTrack>(myrGetTrack, contents, clip_index, index);
      if (track.node == i) parts.at(track.property) = specified(track, parts.at(track.property).size(), time);
    }
    const auto rotation = glm::dquat::wxyz(parts[1][3], parts[1][0], parts[1][1], parts[1][2]);
    const glm::dmat4 wanted = (node.parent == MYR_NONE ? shifted(-origin) : posed.matrix(node.parent)) *
                              shifted(glm::make_vec3(parts[0].data())) * glm::mat4_cast(glm::normalize(rotation)) *
                              scaled(glm::make_vec3(parts[2].data()));
    const double tolerance = (1.0e-3 * app::maxScale(wanted)) + (1.0e-5 * (1.0 + glm::length(wanted[3])));
    ASSERT_TRUE(isNear(posed.matrix(i), wanted, tolerance)) << "node " << i << " of " << clip.name << " at " << time;

    const std::uint32_t first = app::get<MyrJointInfo>(myrGetJointInfo, skeleton.get(), i).first_morph;
    for (std::uint32_t k = 0; k < node.morph_count; ++k) ASSERT_NEAR(posed.morph_weights[first + k], parts[3][k], 1e-4);
  }
}

myriad::Skeleton sliding(const std::vector<float>& times, const std::vector<float>& xs, MyrInterpolation how) {
  std::vector<float> values;
  for (const float x : xs) values.insert(values.end(), {x, 0.0F, 0.0F});
  Rig rig;
  rig.addClip("slide");
  rig.addTrack(rig.add("box", MYR_NONE), MYR_PROPERTY_TRANSLATION, times, values, how);
  return skeletonOf(rig);
}

double xAt(const myriad::Skeleton& skeleton, double time, bool loop = false) {
  return Posed(skeleton, {.layers = {{.time = time, .weight = 1.0F, .loops = loop}}}).position(0).x;
}

TEST(Sampling, HoldsTheEndsOrLoops) {
  const myriad::Skeleton skeleton = sliding({1, 2, 4}, {10, 20, 0}, MYR_INTERPOLATION_LINEAR);
  EXPECT_EQ(app::get<MyrClipInfo>(myrGetClipInfo, skeleton.get(), 0U).duration, 4.0F);
  for (const auto& [time, x] : {std::pair{-1.0, 10.0}, {0.5, 10.0}, {1.5, 15.0}, {2.0, 20.0}, {3.5, 5.0}, {9.0, 0.0}})
    EXPECT_EQ(xAt(skeleton, time), x) << time;
  EXPECT_EQ(xAt(skeleton, 4.0e9 + 1.5, true), 15.0);
  EXPECT_EQ(xAt(skeleton, -0.5, true), 5.0);
  EXPECT_EQ(xAt(sliding({0}, {7}, MYR_INTERPOLATION_LINEAR), 3.0, true), 7.0);
}

TEST(Sampling, StepsAtAKeyAndJumpsWhereTwoShareATime) {
  const myriad::Skeleton steps = sliding({0, 1, 2}, {1, 2, 3}, MYR_INTERPOLATION_STEP);
  EXPECT_EQ(xAt(steps, 0.999), 1.0);
  EXPECT_EQ(xAt(steps, 1.0), 2.0);
  EXPECT_EQ(xAt(steps, 2.0), 3.0);
  const myriad::Skeleton jump = sliding({0, 1, 1, 2}, {0, 1, 5, 7}, MYR_INTERPOLATION_LINEAR);
  EXPECT_EQ(xAt(jump, 0.5), 0.5);
  EXPECT_EQ(xAt(jump, 1.0), 5.0);
  EXPECT_EQ(xAt(jump, 1.5), 6.0);
}

TEST(Sampling, ASplineWithACubicsSlopesIsThatCubic) {
  const myriad::Skeleton cube = sliding({1, 3}, {-99, 1, 3, 27, 27, 99}, MYR_INTERPOLATION_CUBIC);
  for (const double time : {1.0, 1.25, 2.0, 2.9, 3.0}) EXPECT_NEAR(xAt(cube, time), time * time * time, 1.0e-4);
}

TEST(Sampling, RotatesAtAnEvenPaceTheShortWayRound) {
  for (const double angle : {0.01, 0.5, 1.0, 1.5, 2.0, 2.5, 3.14, 4.0, 6.0}) {
    Rig rig;
    rig.addClip("turn");
    rig.addTrack(rig.add("box", MYR_NONE), MYR_PROPERTY_ROTATION, {0, 1}, turnsAbout(kZ, {0.0, angle}));
    const myriad::Skeleton skeleton = skeletonOf(rig);
    const double shortest = std::remainder(angle, 4.0 * kQuarterTurn);
    for (int i = 0; i <= 40; ++i) {
      EXPECT_TRUE(isNear(Posed(skeleton, playing(0, i / 40.0)).matrix(0), turned(shortest * i / 40.0, kZ), 1.0e-3));
    }
  }
}

void addRandomTrack(Rig& rig, Random& random, std::uint32_t node, MyrProperty property) {
  const std::vector<float> times =
      random.below(2) == 0 ? std::vector{0.0F, 1.0F, 2.0F}
                           : std::vector{random.between(0.0F, 0.5F), 0.6F, 0.7F, random.between(0.8F, 2.0F)};
  const auto how = static_cast<MyrInterpolation>(random.below(3));
  std::vector<float> values;
  for (std::size_t i = 0; i < times.size() * (how == MYR_INTERPOLATION_CUBIC ? 3 : 1); ++i) {
    glm::vec4 value(randomPoint(random), random.between(-1.0F, 1.0F));
    if (property == MYR_PROPERTY_ROTATION) value = glm::normalize(value);
    if (property == MYR_PROPERTY_SCALE) value = 1.0F + (0.2F * value);
    for (int k = 0; k < std::array{3, 4, 3, 1}.at(property); ++k) values.push_back(value[k]);
  }
  rig.addTrack(node, property, times, values, how);
}

TEST(Sampling, RandomClipsFollowTheSpecification) {
  Random random(5);
  for (const std::uint32_t joints : {1U, 6U, 47U, 1100U}) {
    Rig rig;
    rig.addClip("random");
    for (std::uint32_t i = 0; i < joints; ++i) {
      rig.add("", i == 0 ? MYR_NONE : random.below(i), shifted(randomPoint(random)), Rig::kMorphed);
      for (int property = 0; property < 4; ++property) {
        if (random.below(4) > 0) addRandomTrack(rig, random, i, static_cast<MyrProperty>(property));
      }
    }
    const myriad::Source source = rig.toSource();
    for (const float time : {0.0F, 0.3F, 0.6F, 0.65F, 1.0F, 1.7F, 2.0F})
      expectAsSpecified(myrGetSourceContents(source.get()), 0, time);
  }
}

TEST(Sampling, ClipsOfAnotherFileDriveJointsByName) {
  Rig body;
  body.add("head", body.add("hips", MYR_NONE), shifted(kY));
  body.addClip("idle");
  body.addTrack(0, MYR_PROPERTY_SCALE, {0}, {1, 1, 1});
  Rig motion;
  motion.addClip("nod");
  motion.addTrack(motion.add("tail", MYR_NONE), MYR_PROPERTY_TRANSLATION, {3}, {9, 9, 9});
  motion.addTrack(motion.add("", MYR_NONE), MYR_PROPERTY_TRANSLATION, {0}, {9, 9, 9});
  motion.addTrack(motion.add("head", MYR_NONE), MYR_PROPERTY_ROTATION, {0}, turnsAbout(kX, {0.5}));
  const myriad::Skeleton skeleton =
      skeletonOf(myrGetSourceContents(body.toSource().get()), myrGetSourceContents(motion.toSource().get()));

  ASSERT_EQ(myrFindClip(skeleton.get(), "nod"), 1U);
  EXPECT_EQ(app::get<MyrClipInfo>(myrGetClipInfo, skeleton.get(), 1U).duration, 3.0F);
  EXPECT_EQ(myrFindJoint(skeleton.get(), "head"), 1U);
  EXPECT_EQ(myrFindJoint(skeleton.get(), "tail"), MYR_NONE);
  EXPECT_EQ(myrFindClip(skeleton.get(), ""), MYR_NONE);
  EXPECT_TRUE(isNear(Posed(skeleton, playing(1, 0.0)).matrix(1), shifted(kY) * turned(0.5, kX)));
}

TEST(Sampling, TheRestPoseKeepsMirrorsShearAndZeroScales) {
  glm::dmat4 shear(1.0);
  shear[1].x = 0.5;
  const std::array locals{turned(1.0, kY) * scaled({1.0, -2.0, 1.0}), shifted(kX) * shear, shifted(kY),
                          scaled({0.0, 0.0, 0.0}), shifted(kZ)};
  Rig rig;
  for (std::uint32_t i = 0; i < locals.size(); ++i) rig.add("", i == 0 ? MYR_NONE : i - 1, locals.at(i));
  const Posed rest(skeletonOf(rig));
  glm::dmat4 world(1.0);
  for (std::uint32_t i = 0; i < locals.size(); ++i) EXPECT_TRUE(isNear(rest.matrix(i), world *= locals.at(i))) << i;
}

using RealRigs = SharedModels;

TEST_F(RealRigs, FollowTheSpecificationInEveryClip) {
  for (const std::string& path : modelsIn("skinned")) {
    SCOPED_TRACE(path);
    const MyrImportDesc desc{.struct_size = sizeof desc, .path = path.c_str()};
    const myriad::Source source(app::get<MyrSource*>(myrImportSource, &desc));
    const MyrContents* contents = myrGetSourceContents(source.get());
    for (std::uint32_t clip = 0; clip < app::get<MyrContentsInfo>(myrGetContentsInfo, contents).clip_count; ++clip) {
      for (const float share : {0.0F, 0.37F, 1.0F})
        expectAsSpecified(contents, clip, share * app::get<MyrClip>(myrGetClip, contents, clip).duration);
    }
  }
}

}  // namespace
}  // namespace test::this_file
