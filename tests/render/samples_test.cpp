// The kept files of each version, against the ordinary renderer's pictures of the models that they were built from.
#include <filesystem>

#include "api/objects.h"
#include "commands/casting.h"
#include "common/build_cache.h"
#include "reference/reference_renderer.h"
#include "support/gpu.h"
#include "support/samples.h"

namespace test::this_file {
namespace {

/// Its parameter is the version.
class KeptPictures : public GpuTest, public testing::WithParamInterface<std::uint32_t> {
 protected:
  static constexpr glm::uvec2 kPixels{160, 160};

  void SetUp() override {
    if (!std::filesystem::exists(samplesOf(1).front().path())) GTEST_SKIP() << "this is not where the tests were built";
  }

  void open(std::string_view name) {
    source.reset(new MyrSource(makeSample(name)));
    asset = app::openAssetFile(Sample{GetParam(), name}.path());
    contents = app::Contents(myrGetAssetContents(asset.get()));
  }

  static void expectAlike(const app::Picture& truth, const app::Picture& picture, double color_tolerance) {
    EXPECT_GT(countDrawn(truth), 500U);
    EXPECT_LT(countDifferent(truth, picture, 5.0e-3F), countDrawn(truth) / 25);
    EXPECT_LT(meanColorDifference(truth, picture), color_tolerance);
  }

  void expectToFollowEachClip(std::string_view name) {
    open(name);
    const MyrCamera camera = app::frameScene(contents, 1.0, kPixels);
    app::Cast cast = app::castWholeModel(myrGetAssetContents(asset.get()), contents);
    studio.renderer.setLook({.pixel_error = 0.25F});
    studio.renderer.setCast(app::get<MyrAssetId>(myrLoadAsset, studio.renderer.handle(), asset.get()), cast);
    const app::Target target(device, kPixels);
    app::ReferenceRenderer ordinary(target, source.get(), contents, cast);
    for (std::uint32_t clip = 0; clip < 3; ++clip) {
      cast.play({.clip = clip, .time = 0.8});
      studio.renderer.follow(cast);
      ordinary.follow(cast);
      ordinary.draw(camera, app::Outputs::kColorAndDepth);
      expectAlike(target.read(), studio.settled(camera), 4.0);
    }
  }

  myriad::Source source;
  myriad::Asset asset;
  app::Contents contents;
  Studio studio{device, kPixels};
};

TEST_P(KeptPictures, OfMaterialsShowThroughEachCamera) {
  open("materials");
  studio.renderer.addScene(asset.get());
  studio.renderer.setLook({.pixel_error = 0.25F});
  for (const char* name : {"lens", "plan"}) {
    const MyrCamera camera = app::findCamera(contents, name);
    expectAlike(drawReference(device, kPixels, source.get(), camera), studio.settled(camera), 4.0);
  }
}

TEST_P(KeptPictures, OfASheetKeepItsShapeInFewerTriangles) {
  open("sheet");
  studio.renderer.addScene(asset.get());
  const MyrCamera camera = app::frameScene(contents, 1.0, kPixels);
  expectAlike(drawReference(device, kPixels, source.get(), camera), studio.settled(camera), 4.0);
  EXPECT_LT(studio.stats.view.drawn_triangles, studio.stats.scene.scene_triangles / 10);
}

TEST_P(KeptPictures, OfRigsFollowEachClip) { expectToFollowEachClip("rigs"); }

// One impostor has too few pixels to compare, so each is drawn at several places between them.
TEST_P(KeptPictures, OfImpostorsCoverWhatTheirPlantsDoFromTheSideAndFromAbove) {
  open("plants");
  studio.renderer.addScene(asset.get());
  for (const glm::dvec3 toward : {glm::dvec3(0.0, 0.0, 4.0), glm::dvec3(0.0, 4.0, 0.0)}) {
    constexpr int kShifts = 16;
    constexpr std::uint32_t kFiner = 4;
    MyrCamera camera = cameraAt(toward);
    camera.orthographic_height = 9.0;
    camera.far_plane = 10.0;
    const auto truth = static_cast<double>(countDrawn(drawReference(device, kPixels * kFiner, source.get(), camera)));
    double drawn = 0.0;
    for (int i = 0; i < kShifts; ++i) {
      for (int axis = 0; axis < 3; ++axis) camera.position[axis] += 0.011 * (axis + 1);
      drawn += static_cast<double>(countDrawn(studio.settled(camera)));
      EXPECT_EQ(studio.stats.view.drawn_impostors, 1U);
    }
    EXPECT_NEAR(drawn / kShifts * kFiner * kFiner / truth, 1.0, 0.05);
  }
}

INSTANTIATE_TEST_SUITE_P(Version, KeptPictures, testing::Values(1U, 2U), testing::PrintToStringParamName());

/// Of the models that version 1 has no file of.
class LaterKeptPictures : public KeptPictures {};

TEST_P(LaterKeptPictures, OfDualQuaternionsFollowEachClip) { expectToFollowEachClip("dual_rigs"); }

TEST_P(LaterKeptPictures, OfTilesShowTheirImages) {
  open("tiles");
  studio.renderer.addScene(asset.get());
  const MyrCamera camera = cameraAt({1.0, 0.5, 1.5}, {1.0, 0.5, 0.0});
  expectAlike(drawReference(device, kPixels, source.get(), camera), studio.settled(camera), 4.0);
}

TEST_P(LaterKeptPictures, OfLayersKeepTheirOrderFromBothSides) {
  open("layers");
  studio.renderer.addScene(asset.get());
  studio.renderer.setLook({.pixel_error = 0.25F});
  // The ordinary renderer would draw both faces of the card, and either could win.
  for (myr::Material& material : source->source.scene.materials) material.double_sided = material.name == "wall";
  for (const double z : {2.5, -2.5}) {
    const MyrCamera camera = cameraAt({1.1, 0.5, z}, {1.1, 0.5, 0.0});
    expectAlike(drawReference(device, kPixels, source.get(), camera), studio.settled(camera), 4.0);
  }
}

TEST_P(LaterKeptPictures, OfAProxyCoverWhatItsMachineDoes) {
  open("machine");
  studio.renderer.addScene(asset.get());
  studio.renderer.setLook({.pixel_error = 8.0F});
  const MyrCamera camera = cameraAt({1.0, 1.5, 2.0});
  const auto truth = static_cast<double>(countDrawn(drawReference(device, kPixels, source.get(), camera)));
  EXPECT_NEAR(static_cast<double>(countDrawn(studio.settled(camera))) / truth, 1.0, 0.1);
  EXPECT_LT(studio.stats.view.drawn_triangles, studio.stats.scene.scene_triangles / 2);
}

INSTANTIATE_TEST_SUITE_P(Version, LaterKeptPictures, testing::Values(2U), testing::PrintToStringParamName());

}  // namespace
}  // namespace test::this_file
