// Files that release 1.0 wrote, used whole: against the models that they were built from, and shapes that are known.
#include <myriad/pieces.h>

#include "api/objects.h"
#include "commands/casting.h"
#include "commands/input.h"
#include "common/build_cache.h"
#include "format/cut.h"
#include "format/verify.h"
#include "paint/livery_file.h"
#include "paint/outfit.h"
#include "reference/reference_renderer.h"
#include "support/plants.h"
#include "support/textures.h"

namespace test::this_file {
namespace {

using app::get;

glm::dvec3 meanColor(const app::Picture& picture) {
  glm::dvec3 sum(0.0);
  for (std::size_t i = 0; i < picture.color.size(); ++i)
    sum += glm::dvec3(picture.color[i]) * (picture.depth[i] > 0.0F ? 1.0 : 0.0);
  return sum / static_cast<double>(countDrawn(picture));
}

class Release1 : public GpuTest {
 protected:
  static constexpr glm::uvec2 kPixels{128, 128};

  void SetUp() override { SharedModels::require(pathOf("")); }

  static std::string pathOf(std::string_view name) {
    return SharedModels::pathOf("../released/1.0/" + std::string(name));
  }

  void open(std::string_view name) {
    asset = app::openAssetFile(pathOf(name));
    contents = app::Contents(myrGetAssetContents(asset.get()));
    EXPECT_EQ(get<MyrAssetInfo>(myrGetAssetInfo, asset.get()).format_version, 1U);
  }

  /// Also checks that the file has each texel of the model's images.
  void open(std::string_view name, std::string_view model) {
    open(name);
    source = app::openSource(SharedModels::pathOf(model), {.warnings = {}});
    const myr::format::Asset file(pathOf(name));
    ASSERT_EQ(file.modelImages().size(), source->source.images.size());
    for (std::uint32_t image = 0; image < file.modelImages().size(); ++image) {
      EXPECT_TRUE(file.imageReader(image).readLevel(0).texels == source->source.images[image].load()->texels);
    }
  }

  static void expectAlike(const app::Picture& truth, const app::Picture& picture) {
    EXPECT_GT(countDrawn(truth), 500U);
    EXPECT_LT(countDifferent(truth, picture, 1.0e-2F), countDrawn(truth) / 20);
    EXPECT_LT(meanColorDifference(truth, picture), 5.0);
  }

  myriad::Source source;
  myriad::Asset asset;
  app::Contents contents;
  Studio studio{device, kPixels};
  MyrRenderer* renderer = studio.renderer.handle();
};

TEST_F(Release1, FilesVerifyAndHaveTheirTrianglesAndBounds) {
  struct Facts {
    const char* name;
    std::size_t triangles;
    glm::vec3 size;
  };
  for (const auto& [name, triangles, size] : {Facts{"cannon.myr", 124, {0.9F, 2.2F, 0.9F}},
                                              {"rifle.myr", 44, {0.3F, 1.5F, 0.3F}},
                                              {"ground.myr", 4608, {60.0F, 0.0F, 60.0F}},
                                              {"wall.myr", 240, {4.98F, 3.98F, 0.5F}}}) {
    SCOPED_TRACE(name);
    const myr::format::Asset file(pathOf(name));
    myr::format::verifyAsset(file);
    const myr::TriangleMesh cut = myr::format::extractCut(file, 0, 0.0);
    myr::Box box;
    for (const glm::vec3& position : cut.positions) box.add(position);
    EXPECT_EQ(cut.triangles.size(), triangles);
    EXPECT_LT(glm::distance(box.size(), size), 0.005F);

    open(name);
    Studio own(device, kPixels);
    own.renderer.addScene(asset.get());
    const myriad::Source plain = sourceOf(cut, {.base_color = {1, 1, 1, 1}}, {});
    const MyrCamera camera = app::frameScene(contents, 1.0, kPixels);
    const app::Picture truth = drawReference(device, kPixels, plain.get(), camera);
    EXPECT_GT(countDrawn(truth), 500U);
    own.renderer.setLook({.pixel_error = 0.1F});
    EXPECT_LT(countDifferent(truth, own.settled(camera), 1.0e-2F), countDrawn(truth) / 50);
  }
  for (const char* name : {"mech.myr", "tree.myr"}) myr::format::verifyAsset(myr::format::Asset(pathOf(name)));
}

TEST_F(Release1, MechPlaysEveryClipAsItsModelDoes) {
  open("mech.myr", "skinned/mech_george.glb");
  const MyrCamera camera = app::frameScene(contents, 1.0, kPixels);
  app::Cast cast = app::castWholeModel(myrGetAssetContents(asset.get()), contents);
  studio.renderer.setLook({.pixel_error = 0.25F});
  studio.renderer.setCast(get<MyrAssetId>(myrLoadAsset, renderer, asset.get()), cast);

  app::Contents of_model(myrGetSourceContents(source.get()));
  app::Cast true_cast = app::castWholeModel(myrGetSourceContents(source.get()), of_model);
  const app::Target target(device, kPixels);
  app::ReferenceRenderer ordinary(target, source.get(), of_model, true_cast);
  ASSERT_EQ(cast.clipNames(), true_cast.clipNames());
  ASSERT_EQ(cast.clips().size(), 20U);
  for (std::uint32_t clip = 0; clip < cast.clips().size(); ++clip) {
    SCOPED_TRACE(cast.clipNames()[clip]);
    for (app::Cast* each : {&cast, &true_cast}) each->play({.clip = clip, .time = 0.3});
    studio.renderer.follow(cast);
    ordinary.follow(true_cast);
    ordinary.draw(camera, app::Outputs::kColorAndDepth);
    expectAlike(target.read(), studio.settled(camera));
  }
}

// The livery is red, with a green star in a blue circle 1.3 across, at a height of 4.6 on the mesh at rest. The
// pose carries its shoulders a little outward.
TEST_F(Release1, MechWearsItsLivery) {
  open("mech.myr");
  const std::optional cast = app::castWholeModel(myrGetAssetContents(asset.get()), contents);
  studio.renderer.setCast(get<MyrAssetId>(myrLoadAsset, renderer, asset.get()), *cast);
  const app::Wearers wearers(asset.get(), contents, cast);
  app::Outfit(renderer, {}, wearers, &studio.renderer.characters()).wear({app::readLivery(pathOf("livery.json"))});
  MyrCamera camera = cameraAt({0.0, 4.6, 10.0}, {0.0, 4.6, 0.0});
  camera.orthographic_height = 4.0;
  camera.far_plane = 20.0;
  const app::Picture picture = studio.settled(camera);
  std::array<std::size_t, 3> pixels{};
  for (std::uint32_t i = 0; i < picture.color.size(); ++i) {
    const glm::ivec3 color = picture.color[i];
    const float radius = glm::length((glm::vec2(glm::uvec2(i % kPixels.x, i / kPixels.x)) + 0.5F) / 32.0F - 2.0F);
    for (int hue = 0; hue < 3 && picture.depth[i] > 0.0F; ++hue) {
      if (color[hue] <= 2 * std::max(color[(hue + 1) % 3], color[(hue + 2) % 3])) continue;
      ++pixels.at(static_cast<std::size_t>(hue));
      EXPECT_TRUE(hue == 0 ? radius > 0.3F : radius < 0.85F) << "hue " << hue << " at " << radius;
    }
  }
  EXPECT_GT(pixels[0], countDrawn(picture) / 3);
  EXPECT_GT(std::min(pixels[1], pixels[2]), 100U);
}

TEST_F(Release1, TreeLooksAsItsModelDoesBecomesAnImpostorSwaysAndFalls) {
  open("tree.myr", "vegetation/CommonTree_1.glb");
  studio.renderer.addScene(asset.get());
  MyrCamera far = cameraAt({0.0, 3.4, 50.0}, {0.0, 3.4, 0.0});
  far.orthographic_height = 36.0;
  far.far_plane = 100.0;
  const auto covered = static_cast<double>(countDrawn(drawReference(device, 4U * kPixels, source.get(), far))) / 16.0;
  EXPECT_NEAR(static_cast<double>(countDrawn(studio.settled(far))) / covered, 1.0, 0.15);
  EXPECT_EQ(studio.stats.view.drawn_impostors, 1U);

  const MyrCamera camera = cameraAt({0.0, 3.4, 10.0}, {0.0, 3.4, 0.0});
  studio.renderer.setLook({.pixel_error = 0.01F});
  const app::Picture calm = studio.settled(camera);
  // The ordinary renderer's mips thin out its leaves, so it draws them larger.
  const app::Picture truth = drawReference(device, 4U * kPixels, source.get(), camera);
  EXPECT_NEAR(16.0 * static_cast<double>(countDrawn(calm)) / static_cast<double>(countDrawn(truth)), 1.0, 0.1);
  EXPECT_LT(glm::distance(meanColor(calm), meanColor(truth)), 10.0);
  stepPlants(studio, 1.3F, {}, {15.0F, 5.0F});
  EXPECT_GT(countDifferent(calm, studio.settled(camera), 1.0e-2F), countDrawn(calm) / 10);

  stepPlants(studio, 0.02F, std::array{sphereAlong({-9.0, 1.0, 0.0}, {9.0, 1.0, 0.0}, 0.5F, 1.0e8F)});
  stepPlants(studio, 5.0F);
  app::Picture fallen = studio.settled(camera);
  EXPECT_GT(countDrawn(fallen), 100U);
  fallen.depth.resize(fallen.depth.size() * 2 / 5);
  EXPECT_EQ(countDrawn(fallen), 0U) << "above where its crown began";
}

// Five blocks across and four up, each a metre square but for its joints.
TEST_F(Release1, WallLosesOneBlockForEachPiece) {
  open("wall.myr");
  studio.renderer.addScene(asset.get());
  studio.renderer.setLook({.pixel_error = 0.1F});
  MyrCamera camera = cameraAt({0.0, 2.0, 5.0}, {0.0, 2.0, 0.0});
  camera.orthographic_height = 6.4;
  camera.far_plane = 10.0;
  ASSERT_EQ(get<MyrMeshInfo>(myrGetMeshInfo, asset.get(), 0U).piece_count, 20U);
  for (std::uint32_t piece = 0; piece < 20; ++piece) {
    EXPECT_EQ(countDrawn(studio.settled(camera)), (20 - piece) * 400U);
    app::call(myrSetPieceHidden, renderer, studio.renderer.instances().front(), piece, true);
  }
  EXPECT_EQ(countDrawn(studio.settled(camera)), 0U);
}

}  // namespace
}  // namespace test::this_file
