// Many small instances under a cap on triangles: it counts what they cost, and loses none of them.
#include <glm/gtc/matrix_transform.hpp>

#include "support/plants.h"

namespace test::this_file {
namespace {

constexpr glm::uvec2 kWallView{120, 96};
enum Tile : std::uint8_t { kPlainTile, kMaskedTile, kGlassTile, kBrick };

Model makeTiles() {
  Model model;
  const MyrMap holes{.present = true, .image = model.addImage({64, 64}, MYR_IMAGE_COLOR, [](glm::uvec2 texel) {
                       return glm::u8vec4(255, 255, 0, texel.x > 40 ? 0 : 255);
                     })};
  model.addMaterial({0.8F, 0.1F, 0.1F}, 0.8F, 0.0F);
  model.addMaterial({.alpha_mode = MYR_ALPHA_MASK,
                     .base_color = {1, 1, 1, 1},
                     .alpha_cutoff = 0.5F,
                     .double_sided = true,
                     .base_color_map = holes});
  model.addMaterial({.alpha_mode = MYR_ALPHA_BLEND, .base_color = {0.0F, 0.3F, 1.0F, 0.4F}, .unlit = true});
  for (const Mesh& mesh : {makePanel(1, 0), makePanel(1, 1), makePanel(1, 2), makeCube(1)})
    model.place(model.addMesh(mesh), glm::dmat4(1.0));
  return model;
}

class Cap : public GpuTest, public testing::WithParamInterface<std::tuple<MyrTier, MyrPipeline>> {
 protected:
  Cap() {
    studio.asset = app::get<MyrAssetId>(myrLoadAsset, studio.renderer.handle(), built.asset.get());
    studio.renderer.setLook({.pipeline = std::get<1>(GetParam())});
  }

  /// Tiles that meet, over the rectangle from -1.25, -1 to 1.25, 1.
  void addWall(Tile tile, int rows, double z) const {
    const double half = 1.0 / rows;
    for (int i = 0; i < rows * rows * 5 / 4; ++i) {
      const glm::dvec2 center =
          ((2.0 * glm::dvec2(glm::ivec2(i / rows, i % rows)) + 1.0) * half) - glm::dvec2(1.25, 1.0);
      addInstance(studio, tile, glm::scale(glm::translate(glm::dmat4(1.0), {center, z}), glm::dvec3(half)));
    }
  }

  /// Draws one frame, and returns it with the triangles that the hardware was given, by its own count.
  std::pair<app::Picture, std::uint64_t> drawCounted(const MyrCamera& camera) {
    const auto draw = [&] { studio.stats = studio.renderer.draw(camera, app::Outputs::kColorAndDepth); };
    const std::uint64_t triangles = tiered.count(draw).triangles;
    return {studio.target.read(), triangles};
  }

  GuardedDevice& tiered = sharedDevice(std::get<0>(GetParam()), MYR_MESH_SHADERS_OFF);
  Built built{makeTiles()};
  Studio studio{tiered, kWallView, {.max_instances = 90'000}};
};

INSTANTIATE_TEST_SUITE_P(Ways, Cap,
                         testing::Combine(testing::Values(MYR_TIER_DESKTOP, MYR_TIER_MOBILE),
                                          testing::Values(MYR_PIPELINE_DEFERRED, MYR_PIPELINE_FORWARD)));

TEST_P(Cap, CountsAWallOfTilesAtTwoTrianglesEach) {
  addWall(kPlainTile, 96, 0.0);
  addWall(kMaskedTile, 80, 0.1);
  studio.renderer.settings().max_triangles = 100'000;
  studio.renderer.settings().no_occlusion = true;
  studio.renderer.settle(frontCamera());
  const auto [picture, given] = drawCounted(frontCamera());
  EXPECT_EQ(countDrawn(picture), picture.depth.size());
  EXPECT_EQ(studio.stats.view.drawn_triangles, 2U * (11'520 + 8'000));
  EXPECT_EQ(studio.stats.view.spilled_triangles, 0U);
  // The asset has glass, so the mobile tier draws what is cut out again, in a pass of its own.
  EXPECT_LE(given, 2U * (11'520 + 8'000 + 8'000));
  EXPECT_EQ(studio.stats.view.achieved_pixel_error, 1.0F);
}

TEST_P(Cap, LeavesNoHoleInAWallOfTilesThatAreSmallerThanPixels) {
  addWall(kPlainTile, 260, 0.0);
  for (const std::uint32_t cap : {0U, 1000U}) {
    studio.renderer.settings().max_triangles = cap;
    const app::Picture picture = studio.settled(cameraAt({0.05, 0.02, 1.6}));
    EXPECT_EQ(countDrawn(picture), picture.depth.size()) << cap;
  }
}

// Among them is a floor that reaches behind the eye. At the lower cap, that spills too.
TEST_P(Cap, DrawsTheSamePictureFarOverIt) {
  addWall(kBrick, 24, 0.0);
  addWall(kMaskedTile, 8, 0.3);
  for (const double z : {0.4, 0.5}) addWall(kGlassTile, 12, z);
  addInstance(studio, kBrick, glm::scale(glm::translate(glm::dmat4(1.0), {0.0, -1.1, 0.0}), {9.0, 0.1, 9.0}));
  studio.renderer.setLook({.pipeline = std::get<1>(GetParam()), .shadows = true});
  studio.renderer.settings().shadow_far = 8.0;
  const MyrCamera camera = cameraAt({1.0, 0.4, 2.4});
  const app::Picture truth = studio.settled(camera);
  ASSERT_GT(studio.stats.view.drawn_triangles, 5000U);
  for (const auto [cap, occludes] : {std::pair{2000U, true}, {2000U, false}, {10U, true}}) {
    studio.renderer.settings().max_triangles = cap;
    studio.renderer.settings().no_occlusion = !occludes;
    // After a cut, much is found only in the late phase.
    studio.frame(cameraAt({0.0, 0.0, 0.15}));
    for (int frame = 0; frame < 2; ++frame) {
      const auto [picture, given] = drawCounted(camera);
      EXPECT_LE(studio.stats.view.drawn_triangles, cap);
      EXPECT_GT(studio.stats.view.spilled_triangles, 3000U);
      EXPECT_LE(given, (3 * cap) + 1) << "the view, its shadows, and its glass again";
      EXPECT_LT(countDifferent(picture, truth, 1.0e-2F), 30U) << cap;
      EXPECT_LT(meanColorDifference(picture, truth), 0.5) << cap;
    }
  }
}

}  // namespace
}  // namespace test::this_file
