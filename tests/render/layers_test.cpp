// Masks of layers on instances, cameras, shadows and rays.
#include <myriad/rays.h>

#include "support/plants.h"
#include "support/yard.h"

namespace test::this_file {
namespace {

constexpr glm::uvec2 kSize{64, 48};

class InstanceLayers : public GpuTest {
 protected:
  InstanceLayers() {
    gallery.add(kGround, placedAt({0.0, -1.0, 0.0}, 8.0));
    for (std::uint32_t i = 0; i < balls.size(); ++i)
      balls[i] = gallery.add(kBall, placedAt({(2.5 * i) - 2.5, 0.5, 0.0}), {.layers = kMasks[i]});
  }

  /// The same scene, with these balls hidden in place of any mask.
  Frame drawWithout(std::array<bool, 3> hidden) {
    for (std::size_t i = 0; i < balls.size(); ++i) {
      const MyrInstanceOptions options{.struct_size = sizeof options, .hidden = hidden[i], .layers = kMasks[i]};
      app::call(myrSetInstanceOptions, gallery.renderer.get(), balls[i], &options);
    }
    return draw(0, 0);
  }

  Frame draw(std::uint32_t layers, std::uint32_t shadow_layers) {
    MyrCamera camera = cameraAt({0.0, 6.0, 6.0});
    camera.layers = layers;
    camera.shadow_layers = shadow_layers;
    wall.settle({&camera, 1}, {.shadow_far = 20.0});
    return wall.read().front();
  }

  static constexpr std::array kMasks{2U, 4U, 0x80000004U};
  Built built = buildYard();
  Gallery gallery{device.vulkan(), built};
  Wall wall{device, gallery.renderer.get(), {.width = kSize.x, .height = kSize.y, .shadow_size = 128}};
  std::array<MyrInstanceId, 3> balls{};
};

TEST_F(InstanceLayers, ShowACameraWhatSharesABitWithItsMask) {
  const std::array masked{draw(3, 0), draw(5, 0), draw(0x80000001U, 0)};
  expectSameFrame(masked[0], drawWithout({false, true, true}));
  expectSameFrame(masked[1], drawWithout({true, false, false}));
  expectSameFrame(masked[2], drawWithout({true, true, false}));
  EXPECT_GT(countOtherLight(masked[0], masked[1]), 200U);
}

TEST_F(InstanceLayers, LetAThingOnlyCastAShadowOrCastNone) {
  const Frame only_shadows = draw(1, ~0U);
  const Frame no_shadows = draw(~0U, 1);
  const Frame all = drawWithout({});
  const Frame ground = drawWithout({true, true, true});
  EXPECT_EQ(only_shadows.depth, ground.depth);
  EXPECT_EQ(no_shadows.depth, all.depth);
  std::size_t shaded = 0;
  for (std::size_t i = 0; i < all.depth.size(); ++i) {
    if (all.depth[i] != ground.depth[i]) continue;
    ASSERT_EQ(only_shadows.light[i], all.light[i]) << i;
    ASSERT_EQ(no_shadows.light[i], ground.light[i]) << i;
    shaded += all.light[i] != ground.light[i] ? 1U : 0U;
  }
  EXPECT_GT(shaded, 40U);
}

TEST_F(InstanceLayers, HoldInAViewOfDepthAloneWithNoAttachment) {
  const Wall depth_alone(device, gallery.renderer.get(),
                         {.width = kSize.x, .height = kSize.y, .output = MYR_OUTPUT_DEPTH});
  MyrCamera camera = cameraAt({0.0, 6.0, 6.0});
  camera.layers = 5;
  depth_alone.settle({&camera, 1});
  EXPECT_EQ(depth_alone.read().front().depth, draw(5, 0).depth);
}

using RaysInLayers = GpuTest;

TEST_F(RaysInLayers, PassThroughWhatTheirMaskLacks) {
  const Built built(modelOf(makePanel(1, 0)));
  Studio studio(device, {8, 8});
  studio.asset = app::get<MyrAssetId>(myrLoadAsset, studio.renderer.handle(), built.asset.get());
  for (const std::uint32_t i : {0U, 1U, 2U}) addInstance(studio, 0, placedAt({0.0, 0.0, -1.0 - i}), {.layers = 2 * i});
  std::vector<MyrRay> rays;
  for (const std::uint32_t layers : {0U, 6U, 4U, 8U})
    rays.emplace_back(rayBetween({}, {0.0, 0.0, -9.0})).layers = layers;
  const std::vector hits = castRays(studio, rays, frontCamera());
  for (std::size_t i = 0; i < 3; ++i) EXPECT_NEAR(hits[i].distance, 1.0 + static_cast<double>(i), 1.0e-3);
  EXPECT_FALSE(hits[3].hit);
}

}  // namespace
}  // namespace test::this_file
