// Characters, against the ordinary renderer's picture of cubes that are placed by hand.
#include "animation/rig.h"
#include "support/gpu.h"

namespace test::this_file {
namespace {

constexpr glm::uvec2 kSize{128, 128};
enum : std::uint8_t { kHips, kChest, kHand };

/// A cube of a fifth of a metre.
glm::dmat4 cubeAt(const glm::dvec3& position) { return shifted(position) * scaled(glm::dvec3(0.1)); }

/// Its one clip takes a second to raise the hips by 0.3, turn the hand about Z by a radian and widen the face.
Rig makeBody() {
  Rig rig;
  rig.add("hips", MYR_NONE, shifted(-0.5 * kY));
  rig.add("chest", kHips, shifted(0.5 * kY));
  rig.add("hand", kChest, shifted(0.5 * kX));
  rig.add("glove", kHand, cubeAt(0.2 * kX), Rig::kRigid);
  const std::uint32_t face = rig.add("face", kChest, cubeAt(0.4 * kY), Rig::kMorphed);
  rig.addSkinned("belly", {kHips, kChest}, {cubeAt({}), cubeAt(-0.5 * kY)}, shifted(9.0 * kX));
  rig.addSkinned("cuff", {kHand, kHand}, {cubeAt(-0.2 * kY), cubeAt(-0.2 * kY)});
  rig.addClip("wave");
  rig.addTrack(kHips, MYR_PROPERTY_TRANSLATION, {0, 1}, {0, -0.5F, 0, 0, -0.2F, 0});
  rig.addTrack(kHand, MYR_PROPERTY_ROTATION, {0, 1}, turnsAbout(kZ, {0.0, 1.0}));
  rig.addTrack(face, MYR_PROPERTY_MORPH_WEIGHTS, {0, 1}, {0, 1});
  return rig;
}

glm::dmat4 handAt(double time) { return shifted({0.5, 0.3 * time, 0.0}) * turned(time, kZ); }

std::vector<glm::dmat4> bodyAt(double time) {
  const glm::dmat4 raised = shifted(0.3 * time * kY);
  return {handAt(time) * cubeAt(0.2 * kX), raised * cubeAt(0.4 * kY) * scaled({1.0 + time, 1.0, 1.0}),
          raised * cubeAt(-0.5 * kY), handAt(time) * cubeAt(-0.2 * kY)};
}

/// A skinned cube at this place from the chest, whose file lists its joints in an order of its own.
Rig makeArmour(const glm::dvec3& place, const char* other_joint = "hips") {
  Rig rig;
  const std::uint32_t chest = rig.add("chest", MYR_NONE);
  rig.addSkinned("plate", {chest, rig.add(other_joint, MYR_NONE)}, {cubeAt(place), cubeAt(place + (0.5 * kY))});
  return rig;
}

class Characters : public GpuTest {
 protected:
  struct Loaded {
    Loaded(MyrRenderer* renderer, const Rig& rig)
        : built(rig.toSource()), id(app::get<MyrAssetId>(myrLoadAsset, renderer, built.asset.get())) {}

    Built built;
    MyrAssetId id;
  };

  [[nodiscard]] myriad::Character makeCharacter() const {
    const MyrCharacterDesc desc{.struct_size = sizeof desc, .skeleton = skeleton.get()};
    return myriad::Character(app::get<MyrCharacter*>(myrCreateCharacter, renderer, &desc));
  }

  static void wear(const myriad::Character& wearer, const char* slot, const Loaded& part, MyrPartDesc desc = {}) {
    desc.struct_size = sizeof desc;
    desc.contents = myrGetAssetContents(part.built.asset.get());
    app::call(myrSetCharacterPart, wearer.get(), slot, part.id, &desc);
  }

  void update(MyrCharacterUpdate change) const {
    change.struct_size = sizeof change;
    change.character = hero.get();
    app::call(myrUpdateCharacters, nullptr, 1U, &change);
  }

  void play(double time) const {
    Steps steps = playing(0, time);
    const MyrAnimationDesc animation = steps.describe();
    update({.animation = &animation});
  }

  /// Of the very next frame.
  testing::AssertionResult shows(const std::vector<glm::dmat4>& cubes) {
    const app::Picture picture = studio.frame(camera);
    Model truth = emptyModel();
    const std::uint32_t cube = truth.addMesh(makeCube(1));
    for (const glm::dmat4& place : cubes) truth.place(cube, place);
    const app::Picture wanted = drawReference(device, kSize, truth.toSource().get(), camera);
    const std::size_t different = countDifferent(picture, wanted, 1.0e-3F);
    if (different <= countDrawn(wanted) / 100) return testing::AssertionSuccess();
    return testing::AssertionFailure() << different << " pixels differ, of " << countDrawn(wanted);
  }

  [[nodiscard]] MyrCharacterInfo info() const { return app::get<MyrCharacterInfo>(myrGetCharacterInfo, hero.get()); }

  MyrCamera camera = frontCamera();
  Studio studio{device, kSize};
  MyrRenderer* renderer = studio.renderer.handle();
  Loaded body{renderer, makeBody()};
  myriad::Skeleton skeleton = skeletonOf(myrGetAssetContents(body.built.asset.get()));
  myriad::Character hero = makeCharacter();
};

TEST_F(Characters, AWholeFileIsDrawnAsItsNodesSkinsAndClipSay) {
  wear(hero, "all", body);
  skeleton.reset();
  studio.settled(camera);
  EXPECT_TRUE(shows(bodyAt(0.0)));
  play(0.5);
  EXPECT_TRUE(shows(bodyAt(0.5)));

  const glm::dmat4 away = shifted({3.0e6, 0.0, 0.0}) * turned(0.4, kY) * scaled({-1.0, 1.0, 1.0});
  const MyrTransform transform = app::toTransform(away);
  update({.world_from_character = &transform});
  camera.position[0] = 3.0e6;
  std::vector<glm::dmat4> moved = bodyAt(0.5);
  for (glm::dmat4& cube : moved) cube = away * cube;
  EXPECT_TRUE(shows(moved));

  hero.reset();
  EXPECT_EQ(countDrawn(studio.frame(camera)), 0U);
}

TEST_F(Characters, ASwapShowsInTheNextFrameWithThePoseAndThePaint) {
  const Loaded left(renderer, makeArmour(-0.5 * kX));
  const Loaded right(renderer, makeArmour(0.5 * kX));
  const MyrZone red{.struct_size = sizeof red, .color = {0.8F, 0.0F, 0.0F}, .roughness = 1.0F};
  // Where the right plate is at rest, and not where the pose takes it.
  const MyrDecal badge{.struct_size = sizeof badge,
                       .position = {0.55F, 0.0F, 0.1F},
                       .size = {0.1F, 0.2F},
                       .color = {0.0F, 0.0F, 0.8F, 1.0F},
                       .roughness = 1.0F};
  const MyrLiveryDesc livery{sizeof livery, 1, 1, 0, &red, &badge};
  wear(hero, "torso", left);
  app::call(myrPaintCharacter, hero.get(), app::get<MyrLiveryId>(myrCreateLivery, renderer, &livery));
  play(1.0);
  studio.settled(camera);
  EXPECT_TRUE(shows({cubeAt({-0.5, 0.3, 0.0})}));

  wear(hero, "torso", right);
  EXPECT_TRUE(shows({cubeAt({0.5, 0.3, 0.0})}));
  const app::Picture picture = studio.frame(camera);
  const glm::ivec3 plain = colorAt(picture, {0.45F, 0.3F});
  const glm::ivec3 badged = colorAt(picture, {0.55F, 0.3F});
  EXPECT_GT(plain.r, plain.b + 50);
  EXPECT_GT(badged.b, badged.r + 50);

  app::call(myrSetCharacterPart, hero.get(), "torso", MyrAssetId{}, nullptr);
  EXPECT_EQ(countDrawn(studio.frame(camera)), 0U);
  EXPECT_EQ(info().instance_count, 0U);
}

TEST_F(Characters, APartThatFailsLeavesTheOldOne) {
  const Loaded plate(renderer, makeArmour({}));
  const Loaded misfit(renderer, makeArmour(kX, "tail"));
  wear(hero, "torso", plate);
  studio.settled(camera);
  EXPECT_TRUE(mentions(errorOf([&] { wear(hero, "torso", misfit); }), {"slot \"torso\"", "joint \"tail\""}));

  const MyrLiveryDesc bare{.struct_size = sizeof bare};
  const auto livery = app::get<MyrLiveryId>(myrCreateLivery, renderer, &bare);
  app::call(myrPaintCharacter, hero.get(), livery);
  app::call(myrDestroyLivery, renderer, livery);
  EXPECT_TRUE(mentions(errorOf([&] { wear(hero, "torso", body); }), {"livery"}));
  EXPECT_TRUE(shows({cubeAt({})}));
  EXPECT_EQ(studio.stats.scene.instances, 1U);
}

TEST_F(Characters, ASocketCarriesARigidPartUnderTheHostsOwnJoints) {
  Rig weapon;
  const std::uint32_t blade = weapon.add("blade", weapon.add("hilt", MYR_NONE), cubeAt(0.3 * kY), Rig::kRigid);
  const Loaded sword(renderer, weapon);
  const MyrInstanceOptions options{.struct_size = sizeof options, .user_data = 42};
  app::call(myrSetCharacterOptions, hero.get(), &options);
  wear(hero, "weapon", sword, {.socket = "hand"});
  play(1.0);
  studio.settled(camera);
  EXPECT_TRUE(shows({handAt(1.0) * cubeAt(0.3 * kY)}));
  EXPECT_TRUE(isNear(toMatrix(info().joints[kHand]), handAt(1.0)));
  ASSERT_EQ(info().instance_count, 1U);
  EXPECT_STREQ(info().instance_slots[0], "weapon");
  EXPECT_EQ(info().instance_nodes[0], blade);
  EXPECT_EQ(app::get<MyrInstanceOptions>(myrGetInstanceOptions, renderer, info().instances[0]).user_data, 42U);

  std::vector joints(info().joint_count, toAffine(shifted(-0.5 * kX)));
  update({.joints = joints.data()});
  EXPECT_TRUE(shows({cubeAt({-0.5, 0.3, 0.0})}));
  joints[kChest].rows[0][0] = NAN;
  joints[kHand] = toAffine(shifted(kX));
  EXPECT_TRUE(mentions(errorOf([&] { update({.joints = joints.data()}); }), {"updates[0]", "not finite"}));
  EXPECT_TRUE(shows({cubeAt({-0.5, 0.3, 0.0})}));
}

TEST_F(Characters, ABatchPosesACrowdOnWorkers) {
  constexpr std::uint32_t kCount = 16;
  std::vector<myriad::Character> crowd;
  std::array<Steps, kCount> steps;
  std::array<MyrAnimationDesc, kCount> animations{};
  std::array<MyrTransform, kCount> transforms{};
  std::array<MyrCharacterUpdate, kCount> updates{};
  std::vector<glm::dmat4> cubes;
  for (std::uint32_t i = 0; i < kCount; ++i) {
    wear(crowd.emplace_back(makeCharacter()), "all", body);
    const glm::uvec2 cell(i % 4, i / 4);
    const glm::dmat4 place = shifted({(glm::dvec2(cell) * 0.47) - 0.8, 0.0}) * scaled(glm::dvec3(0.37));
    steps[i] = playing(0, i / 16.0);
    animations[i] = steps[i].describe();
    transforms[i] = app::toTransform(place);
    updates[i] = {.struct_size = sizeof(MyrCharacterUpdate),
                  .character = crowd.back().get(),
                  .world_from_character = &transforms[i],
                  .animation = &animations[i]};
    for (const glm::dmat4& cube : bodyAt(i / 16.0)) cubes.push_back(place * cube);
  }
  studio.settled(camera);
  const MyrWorkersDesc desc{.struct_size = sizeof desc, .threads = 3};
  const myriad::Workers workers(app::get<MyrWorkers*>(myrCreateWorkers, &desc));
  app::call(myrUpdateCharacters, workers.get(), kCount, updates.data());
  EXPECT_TRUE(shows(cubes));

  studio.settled(camera);
  app::call(myrUpdateCharacters, workers.get(), kCount, updates.data());
  studio.frame(camera);
  EXPECT_TRUE(studio.stats.scene.settled);

  // One thread shows them all in one edit of the scene, and one that fails stops no other.
  for (MyrTransform& transform : transforms) transform.translation[1] += 0.1;
  transforms[5].translation[0] = NAN;
  const std::size_t cubes_each = cubes.size() / kCount;
  for (std::size_t i = 0; i < cubes.size(); ++i) cubes[i][3].y += i / cubes_each == 5 ? 0.0 : 0.1;
  EXPECT_TRUE(
      mentions(errorOf([&] { app::call(myrUpdateCharacters, nullptr, kCount, updates.data()); }), {"updates[5]"}));
  EXPECT_TRUE(shows(cubes));

  updates[9].character = updates[2].character;
  EXPECT_TRUE(mentions(errorOf([&] { app::call(myrUpdateCharacters, nullptr, kCount, updates.data()); }), {"twice"}));
}

}  // namespace
}  // namespace test::this_file
