// What `bench` measures with, and against.
#include <filesystem>

#include "host/picture_measures.h"
#include "reference/reference_renderer.h"
#include "support/gpu.h"

namespace test::this_file {
namespace {

using Measures = GpuTest;

TEST(PictureDifference, IsTheMeanAndThePercentile) {
  const app::Picture grey{.size = {200, 1}, .color = std::vector(200, glm::u8vec4(100))};
  app::Picture spotted = grey;
  spotted.color[0].r = 10;
  spotted.color[1].g = 160;
  spotted.color[2] = {130, 100, 90, 0};
  const app::Difference difference = app::differenceOf(grey, spotted);
  EXPECT_DOUBLE_EQ(difference.mean, (90 + 60 + 30 + 10) / 600.0);
  EXPECT_EQ(difference.p99, 30U);
}

TEST_F(Measures, CountThePixelsAndTrianglesOfAPanel) {
  constexpr std::uint32_t kTriangles = 2 * 8 * 8;
  const GuardedDevice& counted = sharedDevice(chosenTier(), MYR_MESH_SHADERS_OFF);
  Studio studio(counted, {128, 96}, Built(modelOf(makePanel(8, 0))));
  studio.renderer.setLook({.mode = MYR_MODE_TRIANGLE, .pixel_error = 0.0F});
  studio.renderer.settings().raster = MYR_RASTER_HARDWARE;
  const app::Picture picture = studio.settled(frontCamera());
  const std::uint64_t drawn = studio.stats.view.drawn_triangles;
  ASSERT_LE(drawn, kTriangles);
  EXPECT_EQ(app::countCoveredPixels(picture), 96U * 96U);
  EXPECT_NEAR(static_cast<double>(app::countVisibleTriangles(picture)), static_cast<double>(drawn), 1.0);

  const app::DrawCounts counts = counted.count([&] { studio.renderer.draw(frontCamera(), app::Outputs::kColor); });
  EXPECT_GE(counts.triangles, drawn);
  EXPECT_GT(counts.vertex_invocations, drawn / 2);
  EXPECT_GE(counts.fragment_invocations, 96U * 96U);
}

TEST_F(Measures, HaveOrdinaryTerrainInChunksWithoutGaps) {
  const Built built(modelOf(makeSheet(136, 0.1F)));
  const app::Target target(device, {160, 90});
  const MyrCamera camera = cameraAt({-0.9, 0.13, -0.9});
  const app::Picture truth = drawReference(device, target.size(), built.source.get(), camera);

  app::ReferenceRenderer renderer(target, built.source.get(), app::Contents(myrGetSourceContents(built.source.get())),
                                  std::nullopt, built.asset.get());
  // The camera is inside the box of the whole, which would therefore take its finest level.
  EXPECT_LT(renderer.draw(camera, app::Outputs::kColorAndDepth).view.drawn_triangles, 136U * 136U);
  EXPECT_GT(countDrawn(truth), 5000U);
  EXPECT_EQ(countHoles(truth, target.read(), 1, 0.05F), 0U);
  EXPECT_EQ(countStrays(truth, target.read(), 1, 0.05F), 0U);
}

}  // namespace
}  // namespace test::this_file
