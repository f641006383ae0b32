// The mobile tier beside the desktop one, the cap on triangles, and renderers that share a process.
#include <glm/gtc/matrix_transform.hpp>

#include "support/plants.h"

namespace test::this_file {
namespace {

constexpr glm::uvec2 kSize{320, 200};

class Tiers : public GpuTest {
 protected:
  static void addCrowd(const Studio& studio) {
    Random random(2);
    for (int i = 0; i < 1500; ++i) {
      const glm::dvec3 place = randomPoint(random) * glm::dvec3(60.0, 12.0, 90.0) - glm::dvec3(0.0, 0.0, 90.0);
      addInstance(studio, 0,
                  glm::scale(glm::translate(glm::dmat4(1.0), place), glm::dvec3(random.between(0.1F, 2.0F))));
    }
  }

  Built built{modelOf(withMaterials(makeBall(24)))};
  MyrCamera camera = cameraAt({1.0, 1.0, 4.0});
};

TEST_F(Tiers, AgreeOnDepthSideBySideInOneProcess) {
  const GuardedDevice& desktop = sharedDevice(MYR_TIER_DESKTOP);
  const GuardedDevice& floor = sharedDevice(MYR_TIER_MOBILE);
  Studio first(desktop, kSize, built);
  Studio second(floor, kSize, built);
  addCrowd(first);
  addCrowd(second);
  first.renderer.settle(camera);
  const app::Picture mobile = second.settled(camera);
  const app::Picture truth = first.frame(camera);
  EXPECT_EQ(second.stats.scene.tier, MYR_TIER_MOBILE);
  EXPECT_GT(countDrawn(truth), 10'000U);
  EXPECT_LE(countDifferent(truth, mobile, 1.0e-3F), countDrawn(truth) / 1000);
  EXPECT_LT(meanColorDifference(truth, mobile), 0.5);
  EXPECT_EQ(myrRemoveInstance(first.renderer.handle(), second.renderer.instances()[0], nullptr), MYR_ERROR_STALE_ID);
}

TEST_F(Tiers, UseOnlyWhatTheHostEnabled) {
  const GuardedDevice& floor = sharedDevice(MYR_TIER_MOBILE);
  MyrVulkan vulkan = floor.vulkan();
  auto enabled = app::get<MyrDeviceNeeds>(myrGetDeviceNeeds, &vulkan);
  EXPECT_EQ(enabled.features.shaderInt64, VK_FALSE);
  vulkan.tier = MYR_TIER_AUTO;
  vulkan.enabled = &enabled;
  const MyrRendererDesc desc{.struct_size = sizeof desc, .vulkan = &vulkan};
  const myriad::Renderer renderer(app::get<MyrRenderer*>(myrCreateRenderer, &desc));
  const auto stats = app::get<MyrRendererStats>(myrGetRendererStats, renderer.get());
  EXPECT_EQ(stats.tier, MYR_TIER_MOBILE);
  // A computer's GPU keeps its budget on either tier, and lavapipe is not known to be one.
  const bool is_gpu = floor.properties().deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU;
  EXPECT_NEAR(static_cast<double>(stats.geometry_bytes), is_gpu ? 299.9e6 : 63.9e6, 0.1e6);

  enabled.features12.bufferDeviceAddress = VK_FALSE;
  MyrRenderer* refused = nullptr;
  MyrError error{};
  EXPECT_EQ(myrCreateRenderer(&desc, &refused, &error), MYR_ERROR_UNSUPPORTED);
  EXPECT_NE(std::string(error.message).find("without bufferDeviceAddress"), std::string::npos) << error.message;
}

TEST_F(Tiers, AskForMeshShadersOnlyIfTheHostAllowsThem) {
  MyrVulkan vulkan = device.vulkan();
  vulkan.tier = MYR_TIER_AUTO;
  vulkan.mesh_shaders = false;
  const auto asks = [&] {
    const auto needs = app::get<MyrDeviceNeeds>(myrGetDeviceNeeds, &vulkan);
    const auto listed = std::count(needs.extensions, needs.extensions + needs.extension_count,
                                   std::string_view(VK_EXT_MESH_SHADER_EXTENSION_NAME));
    EXPECT_EQ(listed, needs.mesh_features.meshShader);
    return listed > 0;
  };
  EXPECT_FALSE(asks());
  vulkan.mesh_shaders = true;
  EXPECT_TRUE(asks());
  vulkan.tier = MYR_TIER_MOBILE;
  EXPECT_FALSE(asks());
}

TEST_F(Tiers, MeetACapOnTrianglesInEveryFrameByCoarsening) {
  Studio studio(device, kSize, built);
  addCrowd(studio);
  studio.renderer.setLook({.pixel_error = 0.1F});
  const app::Picture truth = studio.settled(camera);
  const std::uint64_t uncapped = studio.stats.view.drawn_triangles;
  for (const auto [cap, wanted] : {std::pair{60'000U, 0.1F}, {6'000U, 0.1F}, {6'000U, 0.0F}}) {
    studio.renderer.setLook({.pixel_error = wanted});
    ASSERT_GT(uncapped, cap);
    studio.renderer.settings().max_triangles = cap;
    // After a cut, much is found only in the late phase.
    studio.frame(cameraAt({0.0, 0.0, 1.3}));
    for (int frame = 0; frame < 3; ++frame) {
      const app::Picture capped = studio.frame(camera);
      EXPECT_LE(studio.stats.view.drawn_triangles, cap);
      const float error = studio.stats.view.achieved_pixel_error;
      ASSERT_GT(error, 0.1F);
      if (frame < 2) continue;
      EXPECT_GT(studio.stats.view.drawn_triangles, cap * 3 / 4);
      // Balls that overlap on screen can each shrink within the error, and so part.
      EXPECT_LT(countHoles(truth, capped, static_cast<int>(error) + 1, 4.0F), countDrawn(truth) / 500) << error;
    }
  }
}

TEST_F(Tiers, SpendACapOnWhatIsSeenAndHoldItsErrorSteady) {
  Studio studio(device, kSize, built);
  addCrowd(studio);
  studio.renderer.setLook({.pixel_error = 0.1F});
  studio.renderer.settings().max_triangles = 40'000;
  const auto steadyError = [&] {
    studio.renderer.settle(camera);
    for (int frame = 0; frame < 4; ++frame) studio.frame(camera);
    const float error = studio.stats.view.achieved_pixel_error;
    for (int frame = 0; frame < 4; ++frame) {
      studio.frame(camera);
      EXPECT_EQ(studio.stats.view.achieved_pixel_error, error);
      EXPECT_GT(studio.stats.view.drawn_triangles, 34'000U);
    }
    return error;
  };
  const float alone = steadyError();
  // As many again lie behind the nearest ball, where they cost nothing.
  for (int i = 0; i < 1500; ++i)
    addInstance(studio, 0, glm::scale(glm::translate(glm::dmat4(1.0), {-1.0, -1.0, -4.0}), glm::dvec3(0.5)));
  EXPECT_EQ(steadyError(), alone);
}

}  // namespace
}  // namespace test::this_file
