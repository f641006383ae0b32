#include "scene/scene.h"

#include "support/files.h"

namespace test::this_file {
namespace {

using namespace myr::scene;

class SceneChanges : public testing::Test {
 protected:
  Changes take() {
    Changes changes(std::pmr::get_default_resource());
    scene.takeChanges(changes);
    return changes;
  }

  Scene scene{4, 3, std::pmr::get_default_resource()};
  std::uint64_t asset = scene.addAsset(std::array{MeshFacts{.triangles = 10}});
};

TEST_F(SceneChanges, HoldOnlyTheLatestOfWhatChanged) {
  const std::uint64_t first = scene.addInstance(asset, 0, {}, {});
  const std::uint64_t second = scene.addInstance(asset, 0, {}, {});
  EXPECT_EQ(take().transforms.size(), 2U);
  EXPECT_TRUE(take().empty());

  for (const double x : {1.0, 2.0}) {
    scene.moveInstances({&second, 1}, std::array{Transform{.translation = {x, 0.0, 0.0}}});
  }
  const Changes moved = take();
  ASSERT_EQ(moved.transforms.size(), 1U);
  EXPECT_EQ(std::bit_cast<Transform>(moved.transforms[0]).translation.x, 2.0);
  EXPECT_TRUE(moved.states.empty());

  scene.moveInstances({&first, 1}, std::array{Transform{}});
  scene.removeInstance(first);
  scene.addInstance(asset, 0, {.translation = {7.0, 0.0, 0.0}}, {});
  const Changes replaced = take();
  ASSERT_EQ(replaced.transforms.size(), 1U) << "two changes to one place would race on the GPU";
  ASSERT_EQ(replaced.states.size(), 1U);
  EXPECT_EQ(std::bit_cast<Transform>(replaced.transforms[0]).translation.x, 7.0);
  EXPECT_NE(replaced.states[0].serial, 0U);
}

TEST(ManyMoves, KeepTheLatestOfEachAndStopAtABadOne) {
  constexpr std::uint32_t kCount = 300;
  Scene scene(1, kCount, std::pmr::get_default_resource());
  const std::uint64_t asset = scene.addAsset(std::array{MeshFacts{}});
  std::vector<std::uint64_t> ids;
  while (ids.size() < kCount) ids.push_back(scene.addInstance(asset, 0, {}, {}));
  Changes added(std::pmr::get_default_resource());
  scene.takeChanges(added);

  // Each is named twice, and the second round fails half way.
  std::vector<Transform> transforms;
  for (std::uint32_t i = 0; i < 2 * kCount; ++i) {
    if (i >= kCount) ids.push_back(ids[i - kCount]);
    transforms.push_back({.linear = glm::mat3(static_cast<float>(i)), .translation = {i, -1.0, 2.0 * i}});
  }
  transforms[kCount + (kCount / 2)].linear[2].z = INFINITY;
  const auto move = [&] { scene.moveInstances(ids, transforms, myr::Copier(std::span(transforms).size_bytes())); };
  EXPECT_TRUE(mentions(errorOf(move), {"not finite"}));

  ASSERT_EQ(scene.changes().transforms.size(), kCount);
  for (std::uint32_t i = 0; i < kCount; ++i) {
    const auto change = std::bit_cast<Transform>(scene.changes().transforms[i]);
    const Transform& latest = transforms[i < kCount / 2 ? kCount + i : i];
    EXPECT_TRUE(change.instance == i && change.linear == latest.linear && change.translation == latest.translation)
        << i;
  }
}

TEST_F(SceneChanges, AreRefusedWholeWhenBad) {
  take();
  EXPECT_TRUE(mentions(errorOf([&] { scene.addInstance(asset, 1, {}, {}); }), {"mesh 1"}));
  EXPECT_TRUE(
      mentions(errorOf([&] { scene.addInstance(asset, 0, {.translation = {NAN, 0.0, 0.0}}, {}); }), {"not finite"}));
  EXPECT_TRUE(mentions(errorOf([&] { scene.addInstance(asset, 0, {}, {.lod_bias = 99.0F}); }), {"LOD bias"}));
  EXPECT_TRUE(take().empty());
  for (int i = 0; i < 3; ++i) scene.addInstance(asset, 0, {}, {});
  EXPECT_TRUE(mentions(errorOf([&] { scene.addInstance(asset, 0, {}, {}); }), {"max_instances"}));
  EXPECT_EQ(scene.triangleCount(), 30U);
  take();
  scene.removeAsset(asset);
  EXPECT_EQ(take().states.size(), 3U) << "its instances are hidden at once";
  EXPECT_EQ(scene.triangleCount(), 0U);
}

}  // namespace
}  // namespace test::this_file
