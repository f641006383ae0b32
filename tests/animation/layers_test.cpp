// Layers, overrides and batches.
#include <thread>

#include "animation/rig.h"

namespace test::this_file {
namespace {

enum : std::uint8_t { kBody, kFace };
enum : std::uint8_t { kWalk, kRun, kBreathe };

/// The face is one along X from the body, which rests turned by 0.2 about Y at twice its size.
myriad::Skeleton makeFigure() {
  Rig rig;
  rig.add("body", MYR_NONE, turned(0.2, kY) * scaled(glm::dvec3(2.0)));
  rig.add("face", kBody, shifted(kX), Rig::kMorphed);
  rig.addClip("walk");
  rig.addTrack(kBody, MYR_PROPERTY_TRANSLATION, {0, 1}, {0, 0, 0, 4, 0, 0});
  rig.addTrack(kBody, MYR_PROPERTY_ROTATION, {0}, turnsAbout(kZ, {0.4}));
  rig.addTrack(kFace, MYR_PROPERTY_MORPH_WEIGHTS, {0}, {0.2F});
  rig.addClip("run");
  rig.addTrack(kBody, MYR_PROPERTY_ROTATION, {0}, turnsAbout(kZ, {1.2}));
  rig.addTrack(kFace, MYR_PROPERTY_TRANSLATION, {0}, {3, 0, 0});
  rig.addTrack(kFace, MYR_PROPERTY_MORPH_WEIGHTS, {0}, {1.0F});
  rig.addClip("breathe");
  rig.addTrack(kBody, MYR_PROPERTY_TRANSLATION, {0, 1}, {0, 1, 0, 0, 3, 0});
  rig.addTrack(kBody, MYR_PROPERTY_ROTATION, {0, 1}, turnsAbout(kY, {0.6, 1.0}));
  rig.addTrack(kBody, MYR_PROPERTY_SCALE, {0, 1}, {4, 4, 4, 8, 8, 8});
  rig.addTrack(kFace, MYR_PROPERTY_MORPH_WEIGHTS, {0, 1}, {0.1F, 0.5F});
  return skeletonOf(rig);
}

class Layers : public testing::Test {
 protected:
  [[nodiscard]] Posed overWalk(const MyrLayer& layer) const { return Posed(skeleton, {.layers = {kWalking, layer}}); }
  [[nodiscard]] Posed overWalk(const MyrOverride& change) const {
    return Posed(skeleton, {.layers = {kWalking}, .overrides = {change}});
  }
  [[nodiscard]] std::string refusal(const Steps& steps) const {
    return errorOf([&] { return Posed(skeleton, steps); });
  }
  static glm::dmat4 body(const glm::dvec3& position, const glm::dmat4& rotation, double scale = 2.0) {
    return shifted(position) * rotation * scaled(glm::dvec3(scale));
  }

  static constexpr MyrLayer kWalking{.clip = kWalk, .time = 1.0, .weight = 1.0F};
  static constexpr double kSlack = 1.0e-3;
  myriad::Skeleton skeleton = makeFigure();
};

TEST_F(Layers, CrossFadeFromOneClipToTheOther) {
  for (const float weight : {0.0F, 0.25F, 0.5F, 1.0F}) {
    const Posed posed = overWalk(MyrLayer{.clip = kRun, .weight = weight});
    const glm::dmat4 wanted = body(4.0 * (1.0 - weight) * kX, turned(0.4 + (0.8 * weight), kZ));
    EXPECT_TRUE(isNear(posed.matrix(kBody), wanted, kSlack));
    EXPECT_TRUE(isNear(posed.matrix(kFace), posed.matrix(kBody) * shifted((1.0 + (2.0 * weight)) * kX)));
    EXPECT_NEAR(posed.morph_weights[0], 0.2 + (0.8 * weight), 1.0e-6);
  }
}

TEST_F(Layers, AMaskScalesTheWeightOfEachJoint) {
  const std::array mask{0.0F, 0.5F};
  const Posed posed = overWalk(MyrLayer{.clip = kRun, .weight = 0.5F, .mask = mask.data()});
  EXPECT_TRUE(isNear(posed.matrix(kBody), body(4.0 * kX, turned(0.4, kZ))));
  EXPECT_TRUE(isNear(posed.matrix(kFace), posed.matrix(kBody) * shifted(1.5 * kX)));
  EXPECT_NEAR(posed.morph_weights[0], 0.4, 1.0e-6);
}

TEST_F(Layers, AddTheirChangeFromRestOrFromTheirStart) {
  MyrLayer breath{.clip = kBreathe, .time = 1.0, .weight = 0.5F, .mode = MYR_LAYER_ADD_FROM_REST};
  const Posed from_rest = overWalk(breath);
  EXPECT_TRUE(isNear(from_rest.matrix(kBody), body({4.0, 1.5, 0.0}, turned(0.4, kZ) * turned(0.4, kY), 5.0)));
  EXPECT_TRUE(isNear(from_rest.matrix(kFace), from_rest.matrix(kBody) * shifted(kX)));
  EXPECT_NEAR(from_rest.morph_weights[0], 0.45, 1.0e-6);

  breath.mode = MYR_LAYER_ADD_FROM_START;
  const Posed from_start = overWalk(breath);
  EXPECT_TRUE(isNear(from_start.matrix(kBody), body({4.0, 1.0, 0.0}, turned(0.4, kZ) * turned(0.2, kY), 3.0)));
  EXPECT_NEAR(from_start.morph_weights[0], 0.4, 1.0e-6);
}

TEST_F(Layers, OverridesSetOrChangeOneProperty) {
  const std::vector turn = turnsAbout(kZ, {1.0});
  const std::array three{3.0F, 3.0F, 3.0F};
  const auto with = [&](MyrProperty property, const float* value, bool additive) {
    return overWalk(MyrOverride{0, kBody, property, 0.5F, value, additive}).matrix(kBody);
  };
  EXPECT_TRUE(isNear(with(MYR_PROPERTY_ROTATION, turn.data(), false), body(4.0 * kX, turned(0.7, kZ))));
  EXPECT_TRUE(isNear(with(MYR_PROPERTY_ROTATION, turn.data(), true), body(4.0 * kX, turned(0.9, kZ))));
  EXPECT_TRUE(isNear(with(MYR_PROPERTY_TRANSLATION, three.data(), false), body({3.5, 1.5, 1.5}, turned(0.4, kZ))));
  EXPECT_TRUE(isNear(with(MYR_PROPERTY_TRANSLATION, three.data(), true), body({5.5, 1.5, 1.5}, turned(0.4, kZ))));
  EXPECT_TRUE(isNear(with(MYR_PROPERTY_SCALE, three.data(), true), body(4.0 * kX, turned(0.4, kZ), 4.0)));
  EXPECT_EQ(overWalk(MyrOverride{0, kFace, MYR_PROPERTY_MORPH_WEIGHTS, 1.0F, three.data()}).morph_weights[0], 3.0F);
}

TEST_F(Layers, BadInputIsRefusedByName) {
  const std::array bad{0.0F, NAN, 0.0F};
  const std::array<float, 4> zero{};
  EXPECT_TRUE(mentions(refusal({.layers = {kWalking, {.clip = 3}}}), {"layers[1]", "clip 3"}));
  EXPECT_TRUE(mentions(refusal({.layers = {{.time = NAN}}}), {"layers[0]", "time"}));
  EXPECT_TRUE(mentions(refusal({.layers = {{.weight = 1.5F}}}), {"weight", "1.5"}));
  EXPECT_TRUE(mentions(refusal({.layers = {{.mode = MYR_LAYER_MAX_ENUM}}}), {"mode"}));
  EXPECT_TRUE(mentions(refusal({.layers = {{.mask = bad.data()}}}), {"mask", "joint 1"}));
  EXPECT_TRUE(mentions(refusal({.overrides = {{.joint = 2}}}), {"overrides[0]", "joint 2"}));
  EXPECT_TRUE(mentions(refusal({.overrides = {{}}}), {"value is NULL"}));
  EXPECT_TRUE(mentions(refusal({.overrides = {{.value = bad.data()}}}), {"not finite"}));
  EXPECT_TRUE(mentions(refusal({.overrides = {{.property = MYR_PROPERTY_ROTATION, .value = zero.data()}}}), {"zero"}));
  EXPECT_TRUE(mentions(refusal({.overrides = {{.property = MYR_PROPERTY_MORPH_WEIGHTS}}}), {"\"body\"", "no morph"}));
  EXPECT_TRUE(mentions(refusal({.look_ats = {{.joint = MYR_NONE}}}), {"look_ats[0]", "does not exist"}));
  EXPECT_TRUE(mentions(refusal({.look_ats = {{.target = {NAN}}}}), {"target"}));
  EXPECT_TRUE(mentions(refusal({.reaches = {{.joints = {kFace, kBody, kFace}}}}),
                       {"reaches[0]", "\"body\" does not descend from joint \"face\""}));

  const MyrAnimationDesc missing{.struct_size = sizeof missing, .layer_count = 1};
  std::array<MyrAffine, 2> joints{};
  EXPECT_EQ(myrAnimate(skeleton.get(), &missing, joints.data(), nullptr, nullptr), MYR_ERROR_INVALID_ARGUMENT);
  EXPECT_EQ(myrAnimate(skeleton.get(), nullptr, nullptr, nullptr, nullptr), MYR_ERROR_INVALID_ARGUMENT);
  EXPECT_EQ(myrAnimate(nullptr, nullptr, joints.data(), nullptr, nullptr), MYR_ERROR_INVALID_ARGUMENT);
}

/// Job i walks to x = i / 25.
struct Crowd {
  static constexpr std::uint32_t kCount = 101;

  explicit Crowd(const MyrSkeleton* skeleton) {
    for (std::uint32_t i = 0; i < kCount; ++i) {
      layers[i] = {sizeof(MyrLayer), kWalk, i / 100.0, 1.0F};
      animations[i] = {.struct_size = sizeof(MyrAnimationDesc), .layer_count = 1, .layers = &layers[i]};
      jobs[i] = {.struct_size = sizeof(MyrAnimationJob),
                 .skeleton = skeleton,
                 .animation = &animations[i],
                 .joints = joints[i].data()};
    }
  }

  /// Returns how many arrived.
  std::uint32_t walk(MyrWorkers* workers) {
    joints = {};
    failure = errorOf([&] { app::call(myrAnimateBatch, workers, kCount, jobs.data()); });
    std::uint32_t arrived = 0;
    for (std::uint32_t i = 0; i < kCount; ++i)
      arrived += std::abs(joints[i][kBody].rows[0][3] - (i / 25.0)) < 1.0e-5 ? 1 : 0;
    return arrived;
  }

  std::array<MyrLayer, kCount> layers{};
  std::array<MyrAnimationDesc, kCount> animations{};
  std::array<std::array<MyrAffine, 2>, kCount> joints{};
  std::array<MyrAnimationJob, kCount> jobs{};
  std::string failure;
};

myriad::Workers makeWorkers(MyrWorkersDesc desc) {
  desc.struct_size = sizeof desc;
  return myriad::Workers(app::get<MyrWorkers*>(myrCreateWorkers, &desc));
}

TEST_F(Layers, ABatchDoesAllItCanAndNamesTheFirstFailure) {
  EXPECT_EQ(Crowd(skeleton.get()).walk(nullptr), Crowd::kCount);
  for (const std::uint32_t threads : {0U, 1U, 2U, 7U}) {
    const myriad::Workers workers = makeWorkers({.threads = threads});
    Crowd crowd(skeleton.get());
    EXPECT_EQ(crowd.walk(workers.get()), Crowd::kCount);
    crowd.layers[90].clip = crowd.layers[33].clip = 9;
    EXPECT_EQ(crowd.walk(workers.get()), Crowd::kCount - 2);
    EXPECT_TRUE(mentions(crowd.failure, {"jobs[33]: layers[0]: clip 9"}));
    EXPECT_EQ(myrAnimateBatch(workers.get(), 0, nullptr, nullptr), MYR_SUCCESS);
  }
}

TEST_F(Layers, ThreadsTakeTurnsAtOnePool) {
  const myriad::Workers workers = makeWorkers({.threads = 3});
  const auto walk = [&] {
    Crowd crowd(skeleton.get());
    for (int i = 0; i < 200; ++i) ASSERT_EQ(crowd.walk(workers.get()), Crowd::kCount);
  };
  const std::jthread other(walk);
  walk();
}

TEST_F(Layers, ABatchRunsOnTheHostsTasks) {
  int loops = 0;
  const auto halves = [](void* user, MyrRangeTask task, void* context, std::uint32_t count,
                         std::uint32_t /*min_range*/) {
    ++*static_cast<int*>(user);
    const std::jthread other(task, context, count / 2, count);
    task(context, 0, count / 2);
  };
  EXPECT_EQ(Crowd(skeleton.get()).walk(makeWorkers({.parallel_for = halves, .user = &loops}).get()), Crowd::kCount);
  EXPECT_EQ(loops, 1);
}

TEST_F(Layers, ABatchNeedsNoneOfTheHostsTasksToHaveBegun) {
  using Queue = std::vector<std::pair<void (*)(void*), void*>>;
  Queue queued;
  const auto queue = [](void* user, void (*task)(void*), void* argument) {
    static_cast<Queue*>(user)->emplace_back(task, argument);
  };
  const auto workers = makeWorkers({.threads = 3, .tasks = {queue, &queued}});
  for (int i = 0; i < 2; ++i) EXPECT_EQ(Crowd(skeleton.get()).walk(workers.get()), Crowd::kCount);
  EXPECT_EQ(queued.size(), 2U);

  std::vector<std::jthread> late;
  for (const auto& [task, argument] : std::exchange(queued, {})) late.emplace_back(task, argument);
  EXPECT_EQ(Crowd(skeleton.get()).walk(workers.get()), Crowd::kCount);
  for (const auto& [task, argument] : queued) task(argument);
}

}  // namespace
}  // namespace test::this_file
