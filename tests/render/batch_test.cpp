// Batches of views, against the same views drawn alone; and worlds.
#include <myriad/rays.h>

#include <glm/gtc/matrix_transform.hpp>

#include <set>

#include "support/gallery.h"
#include "support/plants.h"
#include "support/yard.h"

namespace test::this_file {
namespace {

class Batches : public GpuTest {
 protected:
  /// Ground and props that all share, some so far away that they are impostors, and a few props for each of two worlds.
  void furnish(const Gallery& gallery) {
    gallery.add(kGround, placedAt({0.0, -1.0, 0.0}, 20.0), {.user_data = 1});
    for (std::uint32_t i = 0; i < 24; ++i) {
      const glm::dvec3 place = randomPoint(random) * glm::dvec3(6.0, 0.5, 6.0);
      gallery.add(1 + (i % (kYardMeshCount - 1)), glm::rotate(placedAt(place, i < 16 ? 0.8 : 0.15), 1.0 * i, {0, 1, 0}),
                  {.user_data = 2 + i, .world = i % 3});
    }
  }

  std::vector<MyrCamera> scatterCameras(std::uint32_t count) {
    std::vector<MyrCamera> cameras;
    for (std::uint32_t i = 0; i < count; ++i) {
      MyrCamera& camera = cameras.emplace_back(
          cameraAt((randomPoint(random) * glm::dvec3(8.0, 0.5, 8.0)) + glm::dvec3(0.0, 1.5, 0.0), randomPoint(random)));
      camera.world = i % 4;
      camera.pixel_error = std::array{0.5F, 2.0F, 0.25F}[i % 3];
      if (i % 5 != 4) continue;
      camera.orthographic_height = 6.0;
      camera.far_plane = 40.0;
    }
    return cameras;
  }

  /// Draws the batch, and then each of its views alone, in a renderer with room to spare.
  MyrViewStats expectAsAlone(MyrViewDesc shape, const MyrDrawDesc& draw = {}, const MyrRendererDesc& desc = {}) {
    const std::vector cameras = scatterCameras(shape.count);
    const Gallery gallery(device.vulkan(), built, desc);
    furnish(gallery);
    const Wall batch(device, gallery.renderer.get(), shape);
    // The occlusion of the first frames then starts from other cameras' depth.
    batch.draw(scatterCameras(shape.count), draw);
    const MyrViewStats stats = batch.settle(cameras, draw);
    EXPECT_TRUE(stats.settled);
    const std::vector frames = batch.read();

    shape.count = shape.rows = 1;
    const Wall single(device, gallery.renderer.get(), shape);
    std::size_t drawn = 0;
    for (std::size_t i = 0; i < cameras.size(); ++i) {
      SCOPED_TRACE(i);
      single.settle({&cameras[i], 1}, draw);
      expectSameFrame(frames[i], single.read().front(), shape.pipeline == MYR_PIPELINE_FORWARD && shape.samples > 1);
      drawn += static_cast<std::size_t>(std::ranges::count_if(frames[i].depth, [](float z) { return z > 0.0F; }));
    }
    EXPECT_GT(drawn, cameras.size() * shape.width * shape.height / 4);
    return stats;
  }

  Built built = buildYard();
  Random random{5};
};

struct BatchCase {
  const char* name;
  MyrViewDesc view;
  MyrDrawDesc draw;
};

class KindsOfBatches : public Batches, public testing::WithParamInterface<BatchCase> {};

TEST_P(KindsOfBatches, EqualTheirViewsDrawnAlone) {
  MyrViewDesc shape = GetParam().view;
  shape.width = 53;
  shape.height = 37;
  shape.count = 7;
  shape.rows = 3;
  MyrDrawDesc draw = GetParam().draw;
  draw.shadow_far = 20.0;
  const MyrViewStats stats = expectAsAlone(shape, draw);
  EXPECT_EQ(stats.traversals, shape.output == MYR_OUTPUT_ATTACHMENTS ? shape.count : 1);
}

INSTANTIATE_TEST_SUITE_P(
    Each, KindsOfBatches,
    testing::Values(BatchCase{"deferred", {.shadow_size = 96}}, BatchCase{"supersampled", {.samples = 4}},
                    BatchCase{"hardware", {}, {.raster = MYR_RASTER_HARDWARE}},
                    BatchCase{"forward", {.pipeline = MYR_PIPELINE_FORWARD, .shadow_size = 96}},
                    BatchCase{"multisampled", {.pipeline = MYR_PIPELINE_FORWARD, .samples = 4}},
                    BatchCase{"levels", {}, {.mode = MYR_MODE_LOD}},
                    BatchCase{"gbuffer", {.output = MYR_OUTPUT_GBUFFER, .depth_format = VK_FORMAT_D32_SFLOAT}},
                    BatchCase{"attachments",
                              {.pipeline = MYR_PIPELINE_FORWARD,
                               .output = MYR_OUTPUT_ATTACHMENTS,
                               .depth_format = VK_FORMAT_D32_SFLOAT,
                               .color_format = VK_FORMAT_R32G32B32A32_SFLOAT}}),
    [](const auto& each) { return each.param.name; });

TEST_F(Batches, AreSplitWhereTheListsAreTooShort) {
  const MyrViewStats stats = expectAsAlone({.width = 32, .height = 32, .count = 96, .rows = 10}, {},
                                           {.budget_bytes = 700'000, .max_meshes = 8, .max_instances = 32});
  EXPECT_GT(stats.traversals, 1U);
  EXPECT_LT(stats.traversals, 48U);
  EXPECT_EQ(stats.achieved_pixel_error, 0.5F);
}

TEST_F(Batches, AreSplitUnderACapThatEachViewHasToItself) {
  const MyrViewStats stats = expectAsAlone({.width = 32, .height = 32, .count = 24}, {.max_triangles = 100'000});
  EXPECT_GT(stats.traversals, 1U);
  EXPECT_EQ(stats.achieved_pixel_error, 0.5F);
}

TEST_F(Batches, SettleWhenAFrameDrawsThemInParts) {
  const Gallery gallery(device.vulkan(), built);
  furnish(gallery);
  const std::vector cameras = scatterCameras(16);
  const Wall wall(device, gallery.renderer.get(), {.width = 32, .height = 32, .count = 16});
  // The parts start with cameras whose errors differ.
  const auto drawParts = [&](VkCommandBuffer commands) {
    const auto frame = app::get<std::uint64_t>(myrBeginFrame, gallery.renderer.get(), commands);
    for (const std::uint32_t first : {0U, 8U}) {
      const MyrDrawDesc part{.struct_size = sizeof part,
                             .view = wall.id(),
                             .camera = &cameras[first],
                             .max_triangles = 100'000,
                             .first_view = first,
                             .view_count = 8};
      app::call(myrDrawView, gallery.renderer.get(), commands, &part);
    }
    return frame;
  };
  const auto isSettled = [&] {
    return app::get<MyrRendererStats>(myrGetRendererStats, gallery.renderer.get()).settled;
  };
  for (int i = 0; i < 30 && (i == 0 || !isSettled()); ++i) {
    std::uint64_t frame = 0;
    device.run([&](VkCommandBuffer commands) { frame = drawParts(commands); });
    app::call(myrCompleteFrame, gallery.renderer.get(), frame);
    app::call(myrWaitForStreaming, gallery.renderer.get());
  }
  EXPECT_TRUE(isSettled());
  const auto in_parts = app::get<MyrViewStats>(myrGetViewStats, gallery.renderer.get(), wall.id());
  const MyrViewStats whole = wall.settle(cameras, {.max_triangles = 100'000});
  EXPECT_NEAR(static_cast<double>(in_parts.drawn_triangles) / static_cast<double>(whole.drawn_triangles), 1.0, 0.02);
}

/// Counts the draws and dispatches that go through its loader.
struct CommandCounter {
  template <typename Function, int kWhich>
  struct Counted;
  template <typename... Arguments, int kWhich>
  struct Counted<void(VKAPI_PTR*)(Arguments...), kWhich> {
    static inline PFN_vkVoidFunction real = nullptr;
    static VKAPI_ATTR void VKAPI_CALL call(Arguments... arguments) {
      ++count;
      reinterpret_cast<void(VKAPI_PTR*)(Arguments...)>(real)(arguments...);
    }
    static PFN_vkVoidFunction around(PFN_vkVoidFunction function) {
      real = function;
      return reinterpret_cast<PFN_vkVoidFunction>(&call);
    }
  };

  static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL ofDevice(VkDevice device, const char* name) {
    const PFN_vkVoidFunction function = vkGetDeviceProcAddr(device, name);
    const std::string_view wanted = name;
    if (wanted == "vkCmdDispatch") return Counted<PFN_vkCmdDispatch, 0>::around(function);
    if (wanted == "vkCmdDispatchIndirect") return Counted<PFN_vkCmdDispatchIndirect, 1>::around(function);
    if (wanted == "vkCmdDraw") return Counted<PFN_vkCmdDraw, 2>::around(function);
    if (wanted == "vkCmdDrawIndexedIndirect") return Counted<PFN_vkCmdDrawIndexedIndirect, 4>::around(function);
    return wanted == "vkCmdDrawIndirect" ? Counted<PFN_vkCmdDrawIndirect, 3>::around(function) : function;
  }

  static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL ofInstance(VkInstance instance, const char* name) {
    if (std::string_view(name) == "vkGetDeviceProcAddr") return reinterpret_cast<PFN_vkVoidFunction>(&ofDevice);
    return vkGetInstanceProcAddr(instance, name);
  }

  static inline int count = 0;
};

TEST_F(Batches, TakeAsManyDispatchesWhateverTheirSize) {
  MyrVulkan vulkan = device.vulkan();
  vulkan.get_instance_proc_addr = &CommandCounter::ofInstance;
  const Gallery gallery(vulkan, built);
  gallery.add(kBall, placedAt({0.0, 0.0, 0.0}));
  std::set<int> counts;
  // The mobile tier has a layer of its attachments for each view, and any device has 256.
  for (const std::uint32_t count : {1U, 2U, 6U, isMobile() ? 256U : std::uint32_t{MYR_MAX_VIEWS}}) {
    const Wall wall(device, gallery.renderer.get(),
                    {.width = 4, .height = 4, .count = count, .rows = std::min(count, 64U)});
    const std::vector cameras(count, cameraAt({0.0, 0.0, 3.0}));
    wall.settle(cameras);
    CommandCounter::count = 0;
    EXPECT_EQ(wall.draw(cameras).traversals, 1U);
    counts.insert(CommandCounter::count);
    for (const Frame& frame : wall.read()) ASSERT_NEAR(frame.depth[5], 2.2F, 0.5F);
  }
  EXPECT_EQ(counts.size(), 1U);
  EXPECT_GT(*counts.begin(), 10);
}

TEST_F(Batches, ShowEachWorldItsOwnInstancesAndTheSharedOnes) {
  constexpr std::uint32_t kWorlds = 40;
  const auto worldOf = [](std::uint32_t i) { return i * 100'000'007U; };
  const Gallery gallery(device.vulkan(), built);
  gallery.add(kBall, placedAt({0.0, 0.0, -9.0}, 7.0), {.user_data = 1000});
  std::vector<MyrInstanceId> balls(1);
  std::vector cameras(kWorlds, cameraAt({0.0, 0.0, 5.0}));
  for (std::uint32_t i = 1; i < kWorlds; ++i) {
    balls.push_back(gallery.add(kBall, placedAt({0.0, 0.0, 0.0}), {.user_data = i, .world = worldOf(i)}));
    cameras[i].world = worldOf(i);
  }
  const Wall wall(device, gallery.renderer.get(), {.width = 16, .height = 16, .count = kWorlds});
  const auto seenByEach = [&] {
    wall.settle(cameras);
    std::vector<std::set<std::uint32_t>> seen;
    for (const Frame& frame : wall.read()) {
      std::set<std::uint32_t>& own = seen.emplace_back();
      for (const glm::uvec2& id : frame.ids) own.insert(id.x);
      own.erase(0);
    }
    return seen;
  };
  std::vector<std::set<std::uint32_t>> wanted{{1000}};
  for (std::uint32_t i = 1; i < kWorlds; ++i) wanted.push_back({i, 1000});
  EXPECT_EQ(seenByEach(), wanted);

  // One leaves, and another takes its world.
  app::call(myrRemoveInstance, gallery.renderer.get(), balls[1]);
  const MyrInstanceOptions moved{.struct_size = sizeof moved, .user_data = 2, .world = worldOf(1)};
  app::call(myrSetInstanceOptions, gallery.renderer.get(), balls[2], &moved);
  wanted[1] = {2, 1000};
  wanted[2] = {1000};
  EXPECT_EQ(seenByEach(), wanted);

  std::vector rays(kWorlds, rayBetween({0.0, 0.0, 5.0}, {0.0, 0.0, -9.0}));
  for (std::uint32_t i = 0; i < kWorlds; ++i) rays[i].world = worldOf(i);
  const MyrQueryDesc query{.struct_size = sizeof query, .ray_count = kWorlds, .rays = rays.data()};
  const auto id = app::get<MyrQueryId>(myrCastRays, gallery.renderer.get(), &query);
  wall.draw(cameras);
  std::vector hits(kWorlds, MyrHit{.struct_size = sizeof(MyrHit)});
  bool ready = false;
  app::call(myrTakeHits, gallery.renderer.get(), id, hits.data(), &ready);
  ASSERT_TRUE(ready);
  for (std::uint32_t i = 0; i < kWorlds; ++i) {
    const auto options = app::get<MyrInstanceOptions>(myrGetInstanceOptions, gallery.renderer.get(), hits[i].instance);
    EXPECT_EQ(options.user_data, *wanted[i].begin());
    EXPECT_EQ(hits[i].user_data, *wanted[i].begin());
  }
}

TEST_F(Batches, DrawOnlyThePartThatIsAskedForAndPickInIt) {
  const Gallery gallery(device.vulkan(), built);
  constexpr std::uint64_t kTag = 0x1234'5678'9ABC'DEF0;
  const MyrInstanceId ball = gallery.add(kBall, placedAt({0.0, 0.0, 0.0}), {.user_data = kTag});
  const Wall wall(device, gallery.renderer.get(), {.width = 9, .height = 9, .count = 5, .rows = 2});
  wall.settle(std::vector(5, cameraAt({0.0, 0.0, 4.0})));
  wall.draw(std::array{cameraAt({0.0, 0.0, 6.0}), cameraAt({6.0, 0.0, 0.0})},
            {.pick = true, .pick_pixel = {13, 13}, .first_view = 2, .view_count = 2});
  const std::vector frames = wall.read();
  for (std::size_t i = 0; i < frames.size(); ++i) EXPECT_NEAR(frames[i].depth[40], i / 2 == 1 ? 5.0F : 3.0F, 0.4F) << i;
  const auto pick = app::get<MyrPick>(myrGetPick, gallery.renderer.get(), wall.id());
  EXPECT_EQ(pick.instance.value, ball.value);
  EXPECT_EQ(pick.user_data, kTag);
  EXPECT_NEAR(pick.position[0], 6.0 - frames[3].depth[40], 1.0e-3);
}

TEST_F(Batches, AreRefusedPastALimitByItsName) {
  const Gallery gallery(device.vulkan(), built);
  const auto refusal = [](const auto& work) -> std::string {
    try {
      work();
    } catch (const std::exception& failure) {
      return failure.what();
    }
    return "";
  };
  for (const auto& [shape, name] : std::vector<std::pair<MyrViewDesc, std::string>>{
           {{.width = 4, .height = 4, .count = 4097, .rows = 64}, "MYR_MAX_VIEWS"},
           {{.width = 512, .height = 512, .count = 4096, .rows = 64}, "samples in a batch"},
           {{.width = 4, .height = 128, .count = 4096}, "maxImageDimension2D"},
           {{.width = 4, .height = 4, .count = 2, .rows = 3}, "3 rows"}}) {
    const std::string message = refusal([&, desc = shape] { const Wall wall(device, gallery.renderer.get(), desc); });
    EXPECT_TRUE(mentions(message, {name}));
  }

  const Wall wall(device, gallery.renderer.get(), {.width = 4, .height = 4, .count = 3});
  std::vector cameras(3, cameraAt({0.0, 0.0, 4.0}));
  EXPECT_NE(refusal([&] { wall.draw(cameras, {.first_view = 2, .view_count = 2}); }).find("view_count"),
            std::string::npos);
  cameras[2].vertical_fov = 4.0;
  EXPECT_NE(refusal([&] { wall.draw(cameras); }).find("camera 2: the field of view"), std::string::npos);
}

}  // namespace
}  // namespace test::this_file
