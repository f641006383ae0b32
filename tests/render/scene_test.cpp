#include <glm/gtc/matrix_transform.hpp>

#include <atomic>
#include <thread>

#include "support/gpu.h"

namespace test::this_file {
namespace {

constexpr glm::uvec2 kSize{160, 120};

MyrTransform at(const glm::dvec3& place, double scale = 1.0) {
  return app::toTransform(glm::scale(glm::translate(glm::dmat4(1.0), place), glm::dvec3(scale)));
}

class GpuScene : public GpuTest {
 protected:
  [[nodiscard]] MyrInstanceId ball() const { return studio.renderer.instances().front(); }
  [[nodiscard]] MyrRenderer* renderer() const { return studio.renderer.handle(); }

  /// Returns the pixels drawn.
  std::size_t drawWith(MyrInstanceOptions options) {
    options.struct_size = sizeof options;
    app::call(myrSetInstanceOptions, renderer(), ball(), &options);
    return countDrawn(studio.settled(camera));
  }

  Built built{modelOf(makeBall(32))};
  Studio studio{device, kSize, built};
  MyrCamera camera = cameraAt({0.0, 0.0, 5.0});
};

TEST_F(GpuScene, ShowsEachChangeInTheNextFrame) {
  const app::Picture centred = studio.settled(camera);
  const MyrTransform away = at({99.0, 0.0, 0.0});
  studio.renderer.move({&away, 1});
  EXPECT_EQ(countDrawn(studio.frame(camera)), 0U);

  const MyrInstanceDesc desc{.struct_size = sizeof desc, .asset = studio.asset};
  const auto added = app::get<MyrInstanceId>(myrAddInstance, renderer(), &desc);
  EXPECT_EQ(countDifferent(studio.frame(camera), centred, 0.0F), 0U);
  app::call(myrRemoveInstance, renderer(), added);
  EXPECT_EQ(countDrawn(studio.frame(camera)), 0U);
}

TEST_F(GpuScene, HonoursEachOptionOfAnInstance) {
  const std::size_t pixels = drawWith({});
  const std::uint64_t triangles = studio.stats.view.drawn_triangles;
  EXPECT_EQ(drawWith({.hidden = true}), 0U);
  EXPECT_EQ(drawWith({.draw_distance = 3.0F}), 0U);
  EXPECT_EQ(drawWith({.draw_distance = 5.0F}), pixels);
  EXPECT_EQ(drawWith({.min_pixels = 100.0F}), 0U);
  EXPECT_EQ(drawWith({.min_pixels = 30.0F}), pixels);
  drawWith({.lod_bias = 2.0F});
  EXPECT_LT(studio.stats.view.drawn_triangles, triangles / 2);
  drawWith({.lod_bias = -2.0F, .user_data = 77});
  EXPECT_GT(studio.stats.view.drawn_triangles, triangles * 3 / 2);
  EXPECT_EQ(app::get<MyrInstanceOptions>(myrGetInstanceOptions, renderer(), ball()).user_data, 77U);
}

TEST_F(GpuScene, RefusesStaleIds) {
  studio.settled(camera);
  const Studio other(device, kSize, built);
  EXPECT_EQ(myrRemoveInstance(other.renderer.handle(), ball(), nullptr), MYR_ERROR_STALE_ID);

  app::call(myrUnloadAsset, renderer(), studio.asset);
  EXPECT_EQ(countDrawn(studio.frame(camera)), 0U);
  app::get<MyrAssetId>(myrLoadAsset, renderer(), built.asset.get());
  EXPECT_EQ(countDrawn(studio.settled(camera)), 0U) << "an old instance does not show the asset that took its place";

  const MyrInstanceDesc desc{.struct_size = sizeof desc, .asset = studio.asset};
  const MyrInstanceId id = ball();
  const MyrTransform transform = at({});
  EXPECT_EQ(myrAddInstance(renderer(), &desc, nullptr, nullptr), MYR_ERROR_STALE_ID);
  EXPECT_EQ(myrUnloadAsset(renderer(), studio.asset, nullptr), MYR_ERROR_STALE_ID);
  EXPECT_EQ(myrRemoveInstance(renderer(), id, nullptr), MYR_SUCCESS);
  EXPECT_EQ(myrRemoveInstance(renderer(), id, nullptr), MYR_ERROR_STALE_ID);
  EXPECT_EQ(myrMoveInstances(renderer(), 1, &id, &transform, nullptr), MYR_ERROR_STALE_ID);
  EXPECT_EQ(myrDestroyView(renderer(), {}, nullptr), MYR_ERROR_STALE_ID);
}

TEST_F(GpuScene, DoesNotJitterFarFromTheOrigin) {
  const glm::dvec3 far(100'000.123, -70'000.456, 99'999.789);
  for (int i = 0; i < 4; ++i) {
    const glm::dvec3 eye(1.0e-4 * i, 0.0, 0.03);  // a float steps by 8 mm out there, and the ball is 20 mm across
    std::array<app::Picture, 2> pictures;
    for (std::size_t j = 0; j < 2; ++j) {
      const glm::dvec3 place = far * static_cast<double>(j);
      const MyrTransform transform = at(place, 0.01);
      studio.renderer.move({&transform, 1});
      pictures[j] = studio.settled(cameraAt(place + eye, place));
    }
    EXPECT_GT(countDrawn(pictures[0]), 3000U);
    EXPECT_LE(countDifferent(pictures[0], pictures[1], 1.0e-4F), 3U);
  }
}

TEST_F(GpuScene, DrawsAMillionInstances) {
  constexpr std::uint32_t kSide = 1000;
  Studio field(device, {kSide, kSide}, {.budget_bytes = 220'000'000, .max_instances = kSide * kSide});
  field.renderer.settings().max_triangles = UINT32_MAX;
  const Built tile(modelOf(makeSheet(1, 0.0F)));
  MyrInstanceDesc desc{.struct_size = sizeof desc,
                       .asset = app::get<MyrAssetId>(myrLoadAsset, field.renderer.handle(), tile.asset.get())};
  const auto heightOf = [](std::size_t i) { return static_cast<double>(i % 7); };
  for (std::size_t i = 0; i < std::size_t{kSide} * kSide; ++i) {
    const glm::dvec2 cell = glm::dvec2(glm::uvec2(i % kSide, i / kSide)) - 499.5;
    const MyrTransform transform = at({cell.x, heightOf(i), cell.y}, 0.4);
    desc.world_from_mesh = &transform;
    app::call(myrAddInstance, field.renderer.handle(), &desc, nullptr);
  }

  // From above, each tile has a pixel to itself.
  MyrCamera above = cameraAt({0.0, 10.0, 0.0});
  above.orthographic_height = kSide;
  above.far_plane = 20.0;
  const app::Picture picture = field.settled(above);
  for (std::size_t i = 0; i < picture.depth.size(); ++i) ASSERT_NEAR(picture.depth[i], 10.0 - heightOf(i), 1.0e-3) << i;
}

TEST_F(GpuScene, KeepsAHistoryForEachViewWithFramesInFlight) {
  // A wall hides the ball from the front, but not from behind.
  const MyrTransform wall = at({0.0, 0.0, 3.0}, 1.5);
  const MyrInstanceDesc desc{.struct_size = sizeof desc, .asset = studio.asset, .world_from_mesh = &wall};
  app::call(myrAddInstance, renderer(), &desc, nullptr);
  const std::array cameras{cameraAt({0.0, 0.0, 7.0}), cameraAt({4.0, 0.0, -3.0})};
  const std::array targets{app::Target(device, kSize), app::Target(device, kSize)};
  std::array<app::Picture, 2> alone;
  std::array<std::uint64_t, 2> clusters{};
  std::array<MyrDrawDesc, 2> draws{};
  for (std::size_t i = 0; i < 2; ++i) {
    alone[i] = studio.settled(cameras[i]);
    clusters[i] = studio.stats.view.drawn_clusters;
    const MyrViewDesc size{sizeof size, kSize.x, kSize.y};
    draws[i] = {.struct_size = sizeof(MyrDrawDesc),
                .view = app::get<MyrViewId>(myrCreateView, renderer(), &size),
                .camera = &cameras[i]};
  }

  std::uint64_t frame = 0;
  device.run([&](VkCommandBuffer commands) {
    for (int i = 0; i < 6; ++i) {
      if (i % 2 == 0) app::call(myrBeginFrame, renderer(), commands, &frame);
      MyrDrawDesc& draw = draws[static_cast<std::size_t>(i % 2)];
      if (i >= 4) draw.depth = targets[static_cast<std::size_t>(i % 2)].depth();
      app::call(myrDrawView, renderer(), commands, &draw);
    }
  });
  app::call(myrCompleteFrame, renderer(), frame);
  for (std::size_t i = 0; i < 2; ++i) {
    EXPECT_EQ(countDifferent(targets[i].read(), alone[i], 0.0F), 0U);
    EXPECT_EQ(app::get<MyrViewStats>(myrGetViewStats, renderer(), draws[i].view).drawn_clusters, clusters[i]);
  }
}

// Under the sanitizers, this also shows that no memory is lost and no access races.
TEST_F(GpuScene, SurvivesThousandsOfLoadsAndUnloadsFromOtherThreads) {
  const app::Picture before = studio.settled(camera);
  const std::uint64_t resident = studio.stats.scene.resident_bytes;
  std::atomic<int> frames = 0;
  std::atomic<int> running = 3;
  const auto churn = [&](std::uint64_t seed) {
    Random random(seed);
    for (int cycle = 0; cycle < 1000; ++cycle) {
      const MyrInstanceDesc desc{.struct_size = sizeof desc,
                                 .asset = app::get<MyrAssetId>(myrLoadAsset, renderer(), built.asset.get())};
      const auto id = app::get<MyrInstanceId>(myrAddInstance, renderer(), &desc);
      const MyrTransform transform = at(randomPoint(random) + glm::dvec3(0.0, 0.0, 2.0));
      app::call(myrMoveInstances, renderer(), 1U, &id, &transform);
      // Now and then it stays for a few frames, so that it leaves with pages at every stage.
      for (const int until = frames + (cycle % 40 == 0 ? 1 + (cycle / 40 % 6) : 0); frames < until;) {
        std::this_thread::yield();
      }
      app::call(myrUnloadAsset, renderer(), desc.asset);
      app::call(myrRemoveInstance, renderer(), id);
    }
    --running;
  };
  {
    const std::array threads{std::jthread(churn, 1), std::jthread(churn, 2), std::jthread(churn, 3)};
    for (; running > 0; ++frames) studio.renderer.draw(camera, app::Outputs::kNone);
  }
  EXPECT_EQ(countDifferent(studio.settled(camera), before, 0.0F), 0U);
  EXPECT_GT(studio.stats.scene.pages_loaded, 50U);
  EXPECT_EQ(studio.stats.scene.load_failures, 0U);
  EXPECT_EQ(studio.stats.scene.instances, 1U);
  EXPECT_GE(studio.stats.scene.resident_bytes, resident);
  app::call(myrUnloadAsset, renderer(), studio.asset);
  studio.settled(camera);
  EXPECT_EQ(studio.stats.scene.resident_bytes, 0U);
}

}  // namespace
}  // namespace test::this_file
