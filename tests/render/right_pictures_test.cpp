// The default picture against the ordinary renderer's picture of the source.
#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <map>

#include "host/picture_judge.h"
#include "reference/reference_renderer.h"
#include "support/exhibits.h"
#include "support/gpu.h"

namespace test::this_file {
namespace {

constexpr glm::uvec2 kSize{224, 160};

/// What some pictures of one scene came to.
struct Hearing {
  app::Verdict verdict;
  app::Verdict on_surfaces;
  std::map<std::array<int, 3>, glm::dvec2> pixels;  ///< Of each colour: ours, and the source's.

  void add(const app::Picture& ours, const app::Picture& source, const MyrCamera& camera) {
    verdict.add(ours, source, camera);
    // The lines of a net can fall on every pixel of a patch, which does not make that a surface.
    app::Picture solid = source;
    for (std::size_t i = 0; i < solid.depth.size(); ++i) {
      if (glm::u8vec3(solid.color[i]) == Exhibits::kThinColor) solid.depth[i] = 0.0F;
    }
    on_surfaces.add(ours, solid, camera);
    for (const glm::ivec3 color :
         {Exhibits::kThinColor, Exhibits::kHiddenColor, Exhibits::kRoadColor, Exhibits::kMarkColor}) {
      const auto isIt = [&](const glm::u8vec4& each) { return glm::ivec3(each) == color; };
      pixels[{color.r, color.g, color.b}] +=
          glm::dvec2(std::ranges::count_if(ours.color, isIt), std::ranges::count_if(source.color, isIt));
    }
  }

  [[nodiscard]] glm::dvec2 countOf(glm::ivec3 color) const { return pixels.at({color.r, color.g, color.b}); }
  [[nodiscard]] double coverageOf(glm::ivec3 color) const { return countOf(color).x / countOf(color).y; }
};

void expectRight(const Hearing& hearing) {
  EXPECT_GT(hearing.verdict.covered_in_source, 0U);
  EXPECT_EQ(hearing.on_surfaces.see_through, 0U);
  EXPECT_LE(hearing.verdict.wrongColorShare(), 0.005);
  for (const double coverage :
       {hearing.verdict.coverage(),
        hearing.countOf(Exhibits::kThinColor).y > 0.0 ? hearing.coverageOf(Exhibits::kThinColor) : 1.0}) {
    EXPECT_GE(coverage, 0.8);
    EXPECT_LE(coverage, 1.25);
  }
}

/// Both renderers, on one scene.
struct Court {
  Court(const app::Device& device, const Model& model)
      : built(model), studio(device, kSize, built), reference(studio.target, built.source.get(), MYR_MODE_SHADED) {
    reference.setLook({});
  }

  void hear(const MyrCamera& camera, Hearing& hearing) {
    reference.draw(camera, app::Outputs::kColorAndDepth);
    const app::Picture source = studio.target.read();
    hearing.add(studio.settled(camera), source, camera);
  }

  /// From several sides of +Z, up to `slant` from it, where a length of `unit` at the origin spans `pixels`. The camera
  /// rolls, so that no bar runs along a column of pixels.
  Hearing hear(double pixels, Random& random, double slant = 1.0, double unit = 1.0) {
    Hearing hearing;
    const double range = unit / pixels * kSize.y / (2.0 * std::tan(0.5));
    for (int view = 0; view < std::max(3, static_cast<int>(120.0 / pixels)); ++view) {
      const glm::dvec3 eye = glm::normalize(glm::dvec3(slant * glm::dvec2(randomPoint(random)), 1.0)) * range;
      MyrCamera camera = app::lookAt(eye, 0.3 * unit * randomPoint(random), 1.0, 0.01 * unit);
      camera.up[0] = random.between(0.2F, 0.8F);
      hear(camera, hearing);
    }
    return hearing;
  }

  Built built;
  Studio studio;
  app::ReferenceRenderer reference;
};

class RightPictures : public GpuTest {
 protected:
  /// Judges the exhibits from near to far, and calls `check` down to 10 pixels a unit. They must get cheaper on the
  /// way.
  void expectRightAtAnyDistance(
      const std::function<void(const Hearing&)>& check = [](const Hearing&) {}, double slant = 1.0) {
    Court court(device, exhibits.model);
    std::vector<std::uint64_t> triangles;
    for (const double pixels : {80.0, 40.0, 20.0, 10.0, 5.0}) {
      SCOPED_TRACE(testing::Message() << pixels << " pixels a unit");
      const Hearing hearing = court.hear(pixels, exhibits.random, slant);
      expectRight(hearing);
      if (pixels >= 10.0) check(hearing);
      triangles.push_back(court.studio.stats.view.drawn_triangles);
    }
    EXPECT_LT(3 * triangles.back(), court.studio.stats.scene.scene_triangles);
  }

  /// For scenes that are seen from one place.
  Hearing hearFrom(const Model& model, const glm::dvec3& eye, const glm::dvec3& target) {
    Hearing hearing;
    Court(device, model).hear(cameraAt(eye, target), hearing);
    expectRight(hearing);
    return hearing;
  }

  Exhibits exhibits{1};
};

Model whiteAndBlue() {
  Model model;
  model.addMaterial({.base_color = {1, 1, 1, 1}, .unlit = true});
  model.addMaterial({.base_color = {0, 0, 1, 1}, .unlit = true});
  return model;
}

float waves(glm::vec2 at) {
  return (0.4F * std::sin(0.8F * at.x) * std::cos(0.5F * at.y)) + (0.05F * std::sin((7.0F * at.y) + (4.0F * at.x)));
}

TEST_F(RightPictures, TerrainTilesMeet) {
  exhibits.addTerrainTiles();
  expectRightAtAnyDistance([](const Hearing&) {}, 3.0);
}

TEST_F(RightPictures, InstancesOfAPanelMeet) {
  exhibits.addModularPanels();
  expectRightAtAnyDistance([](const Hearing&) {}, 3.0);
}

TEST_F(RightPictures, ChunksOfAScanMeet) {
  exhibits.addScanInChunks();
  expectRightAtAnyDistance();
}

TEST_F(RightPictures, ClosedBlocksMeet) {
  exhibits.addBlocks(false);
  expectRightAtAnyDistance([](const Hearing&) {}, 0.3);
}

TEST_F(RightPictures, ThinClosedPanelsMeet) {
  exhibits.addBlocks(true);
  expectRightAtAnyDistance([](const Hearing&) {}, 2.0);
}

TEST_F(RightPictures, ColumnsOfSixSidesMeet) {
  exhibits.addColumns();
  expectRightAtAnyDistance([](const Hearing&) {}, 0.3);
}

TEST_F(RightPictures, BlendedTilesAreBlendedOnce) {
  exhibits.addWaterTiles();
  expectRightAtAnyDistance();
}

/// A long mesh and a short one, which share the edge at x = 0.37.
Mesh makeSideOfSeam(bool is_long) {
  Mesh mesh;
  addSheet(mesh, {is_long ? 80U : 12U, 40U}, 0, [&](glm::vec2 at) {
    const glm::vec2 place(is_long ? 50.0F * (at.x - 1.0F) : 1.1F * at.x, 4.3F * (at.y - 0.5F));
    return glm::vec3(place.x + 0.37F, place.y, waves(place));
  });
  return mesh;
}

TEST_F(RightPictures, ALargeAndASmallFileMeetFromAnyDistance) {
  Model both = whiteAndBlue();
  std::vector<Model> models(2, both);
  for (const bool is_long : {false, true}) {
    for (Model* model : {&both, &models[is_long ? 1 : 0]})
      model->place(model->addMesh(makeSideOfSeam(is_long)), glm::dmat4(1.0));
  }
  const myriad::Source source = both.toSource();
  const Built first(models[0]);
  const Built second(models[1]);
  Studio studio(device, kSize, first);
  studio.renderer.addScene(second.asset.get());
  for (const double range : {0.1, 0.4, 2.0, 6.0, 20.0}) {
    for (const double side : {-2.0, 0.1, 2.0}) {
      const glm::dvec3 seam(0.37, 0.0, 0.0);
      const MyrCamera camera = cameraAt(seam + (range * glm::dvec3(side, 0.3, 1.0)), seam);
      Hearing hearing;
      hearing.add(studio.settled(camera), drawReference(device, kSize, source.get(), camera), camera);
      EXPECT_GT(hearing.verdict.inner, 50U);
      EXPECT_EQ(hearing.verdict.see_through, 0U) << range << " m, from " << side;
    }
  }
}

class RightLayers : public RightPictures, public testing::WithParamInterface<bool> {};

TEST_P(RightLayers, ABodyStaysUnderItsSkin) {
  exhibits.addSkinnedBall(GetParam());
  expectRightAtAnyDistance([](const Hearing& hearing) {
    EXPECT_LE(hearing.countOf(Exhibits::kHiddenColor).x, 0.005 * static_cast<double>(hearing.verdict.covered));
  });
}

TEST_P(RightLayers, ARoadStaysOnTheGroundAndItsMarksOnTheRoad) {
  exhibits.addRoadWithMarks(GetParam());
  expectRightAtAnyDistance([](const Hearing& hearing) {
    EXPECT_NEAR(hearing.coverageOf(Exhibits::kRoadColor), 1.0, 0.2);
    EXPECT_NEAR(hearing.coverageOf(Exhibits::kMarkColor), 1.0, 0.25);
  });
}

INSTANTIATE_TEST_SUITE_P(, RightLayers, testing::Bool(),
                         [](const auto& one) { return one.param ? "InOneMesh" : "BetweenMeshes"; });

TEST_F(RightPictures, PartsThatRunThroughEachOtherKeepTheirDepths) {
  exhibits.addPileOfShields();
  Court court(device, exhibits.model);
  for (const double pixels : {80.0, 40.0, 20.0}) {
    SCOPED_TRACE(testing::Message() << pixels << " pixels a unit");
    const Hearing hearing = court.hear(pixels, exhibits.random, 2.0);
    expectRight(hearing);
  }
}

class RightDecals : public RightPictures, public testing::WithParamInterface<bool> {};

TEST_P(RightDecals, NeitherGoNorGrowAmongFittings) {
  exhibits.addDecalledHull(GetParam());
  expectRightAtAnyDistance([](const Hearing& hearing) {
    EXPECT_NEAR(hearing.coverageOf(Exhibits::kRoadColor), 1.0, 0.25);
    EXPECT_NEAR(hearing.coverageOf(Exhibits::kMarkColor), 1.0, 0.25);
  });
}

INSTANTIATE_TEST_SUITE_P(, RightDecals, testing::Bool(),
                         [](const auto& one) { return one.param ? "OnAnAtlas" : "Painted"; });

TEST_F(RightPictures, AHullHidesItsContents) {
  exhibits.addHullWithContents();
  expectRightAtAnyDistance([](const Hearing& hearing) {
    EXPECT_LE(hearing.countOf(Exhibits::kHiddenColor).x, 0.005 * static_cast<double>(hearing.verdict.covered));
  });
}

TEST_F(RightPictures, ATwoSidedOrAnOpenHullHidesItsContents) {
  for (const Exhibits::Hull hull : {Exhibits::Hull::kTwoSided, Exhibits::Hull::kOpen}) {
    exhibits.model = {};
    exhibits.addHullWithContents(hull);
    Court court(device, exhibits.model);
    for (const double pixels : {14.0, 10.0, 7.0, 5.0}) {
      const Hearing hearing = court.hear(pixels, exhibits.random);
      EXPECT_LE(hearing.countOf(Exhibits::kHiddenColor).x, 0.005 * static_cast<double>(hearing.verdict.covered))
          << pixels << " pixels a unit, hull " << static_cast<int>(hull);
    }
  }
}

/// A ball that is wholly or mostly inside a body, against its side toward -Z or +Z.
Model makeBodyAndBall(bool is_two_sided, float z) {
  Model model;
  model.addMaterial({.base_color = {0, 1, 0, 1}, .double_sided = is_two_sided, .unlit = true});
  model.addMaterial({.base_color = {1, 1, 1, 1}, .unlit = true});
  Mesh ball = makeBall(6, 0.0F);
  Mesh body = makeCube(4);
  std::ranges::fill(ball.materials, 1U);
  ball.colors.clear();
  body.colors.clear();
  model.place(model.addMesh(std::move(body)), glm::dmat4(1.0));
  model.place(model.addMesh(std::move(ball)),
              glm::scale(glm::translate(glm::dmat4(1.0), {0.0, 0.0, z}), {0.6, 0.6, 0.1}));
  return model;
}

TEST_F(RightPictures, AnEyeThatBarelyShowsIsNotHidden) {
  const Hearing hearing = hearFrom(makeBodyAndBall(false, 0.915F), {0.2, 0.1, 6.0}, glm::dvec3(0.0));
  EXPECT_NEAR(hearing.coverageOf(Exhibits::kMarkColor), 1.0, 0.35);
}

TEST_F(RightPictures, WhatStandsInARoomOfTwoSidedWallsIsNotHidden) {
  Court court(device, makeBodyAndBall(true, -0.89F));
  court.studio.renderer.setLook({.pixel_error = 8.0F});
  Hearing hearing;
  court.hear(cameraAt({0.0, 0.0, 0.9}), hearing);
  EXPECT_NEAR(hearing.coverageOf(Exhibits::kMarkColor), 1.0, 0.15);
}

class RightRibs : public RightPictures, public testing::WithParamInterface<bool> {};

TEST_P(RightRibs, StayInsideTheirHull) {
  exhibits.addRibbedHull(GetParam());
  expectRightAtAnyDistance();
}

INSTANTIATE_TEST_SUITE_P(, RightRibs, testing::Bool(), [](const auto& one) { return one.param ? "Beams" : "Sheets"; });

TEST_F(RightPictures, EachSideOfADoubledSheetShowsItsOwnFaces) {
  for (const double x : {-1.1, 1.1}) {
    exhibits.placement = glm::translate(glm::dmat4(1.0), {x, 1.1, 0.0});
    exhibits.addDoubledSheet(x > 0.0);
    exhibits.placement = glm::rotate(glm::translate(glm::dmat4(1.0), {x, -1.1, 0.0}), 3.0, {1.0, 0.0, 0.0});
    exhibits.addDoubledSheet(x > 0.0);
  }
  expectRightAtAnyDistance();
}

TEST_F(RightPictures, ALowRoofIsNotTheBackOfItsCeiling) {
  Model model;
  model.addMaterial({.base_color = {1, 1, 1, 1}, .double_sided = true, .unlit = true});
  Mesh mesh;
  const auto addSide = [&](glm::vec2 from, glm::vec2 to) {
    addSheet(mesh, {1, 1}, 0, [&](glm::vec2 at) { return glm::vec3(glm::mix(from, to, at.x), -8.0F * at.y); });
  };
  addSide({3, 0}, {-3, 0});
  addSide({-3, -2}, {-3, 0});
  addSide({-3, 0}, {0, 1});
  addSide({0, 1}, {3, 0});
  addSide({3, 0}, {3, -2});
  model.place(model.addMesh(std::move(mesh)), glm::dmat4(1.0));
  EXPECT_NEAR(hearFrom(model, {0.0, 0.4, 2.5}, {0.0, 0.3, 0.0}).verdict.coverage(), 1.0, 0.01);
}

TEST_F(RightPictures, ASmallBallKeepsItsShapeBesideKilometresOfTerrain) {
  Mesh mesh = makeBall(6, 0.0F);
  mesh.colors.clear();
  for (glm::vec3& position : mesh.positions) position = (0.04F * position) + glm::vec3(900.0F, 700.0F, 12.0F);
  addSheet(mesh, {100, 100}, 1, [](glm::vec2 at) { return glm::vec3(3000.0F * at, 10.0F * waves(20.0F * at)); });
  Model model = whiteAndBlue();
  model.place(model.addMesh(std::move(mesh)), glm::dmat4(1.0));
  EXPECT_NEAR(hearFrom(model, {900.0, 700.0, 12.15}, {900.0, 700.0, 12.0}).coverageOf(Exhibits::kMarkColor), 1.0, 0.01);
}

TEST_F(RightPictures, PaintStaysMillimetresAboveAKilometreOfGround) {
  Mesh mesh;
  addSheet(mesh, {60, 60}, 1, [](glm::vec2 at) { return glm::vec3(1000.0F * at, 0.013F); });
  for (int i = 0; i < 20; ++i) {
    addSheet(mesh, {1, 1}, 0, [&](glm::vec2 at) {
      return glm::vec3(500.0F + (0.2F * at.x), 400.0F + (5.0F * static_cast<float>(i)) + (3.0F * at.y), 0.016F);
    });
  }
  Model model = whiteAndBlue();
  model.place(model.addMesh(std::move(mesh)), glm::dmat4(1.0));
  for (const double height : {1.7, 20.0}) {
    EXPECT_NEAR(hearFrom(model, {501.0, 398.0, height}, {500.0, 404.0 + height, 0.0}).coverageOf(Exhibits::kMarkColor),
                1.0, 0.05);
  }
}

TEST_F(RightPictures, AStrayVertexCostsABallNothing) {
  exhibits.addBallWithStrayVertex();
  Court court(device, exhibits.model);
  const Hearing hearing = court.hear(60.0, exhibits.random, 0.3);
  expectRight(hearing);
  EXPECT_NEAR(hearing.verdict.coverage(), 1.0, 0.01);
}

TEST_F(RightPictures, ARailingKeepsItsCoverage) {
  exhibits.addRailing();
  expectRightAtAnyDistance();
}

TEST_F(RightPictures, AScaffoldKeepsItsCoverage) {
  exhibits.addScaffold();
  expectRightAtAnyDistance();
}

TEST_F(RightPictures, WiresKeepTheirCoverage) {
  exhibits.addWires();
  expectRightAtAnyDistance();
}

TEST_F(RightPictures, ANetKeepsItsCoverage) {
  exhibits.addNet();
  expectRightAtAnyDistance();
}

TEST_F(RightPictures, ARoofOfLooseTilesStaysClosed) {
  exhibits.addRoofTiles();
  expectRightAtAnyDistance();
}

TEST_F(RightPictures, AWallOfLooseBricksStaysClosed) {
  exhibits.addBrickWall();
  expectRightAtAnyDistance();
}

TEST_F(RightPictures, SquarePalingsKeepTheirCoverage) {
  exhibits.addPalings();
  expectRightAtAnyDistance();
}

TEST_F(RightPictures, LongSquareBarsKeepTheirCoverageFromTheFront) {
  exhibits.addBars();
  expectRightAtAnyDistance([](const Hearing& hearing) { EXPECT_NEAR(hearing.verdict.coverage(), 1.0, 0.1); }, 0.3);
}

TEST_F(RightPictures, AVoxelScaffoldKeepsItsCoverage) {
  exhibits.addVoxelScaffold();
  expectRightAtAnyDistance([](const Hearing& hearing) { EXPECT_NEAR(hearing.verdict.coverage(), 1.0, 0.1); }, 0.5);
}

/// Six exhibits of random kinds, side by side, each turned a little.
void addMixture(Exhibits& exhibits, double scale) {
  const auto toss = [&] { return exhibits.random.below(2) == 0; };
  const std::vector<std::function<void()>> kinds{[&] { exhibits.addTerrainTiles(); },
                                                 [&] { exhibits.addModularPanels(); },
                                                 [&] { exhibits.addScanInChunks(); },
                                                 [&] { exhibits.addSkinnedBall(toss()); },
                                                 [&] { exhibits.addRoadWithMarks(toss()); },
                                                 [&] { exhibits.addDoubledSheet(toss()); },
                                                 [&] { exhibits.addBallWithStrayVertex(); },
                                                 [&] { exhibits.addRailing(); },
                                                 [&] { exhibits.addScaffold(); },
                                                 [&] { exhibits.addWires(); },
                                                 [&] { exhibits.addNet(); },
                                                 [&] { exhibits.addRoofTiles(); },
                                                 [&] { exhibits.addWallOfInstances(); },
                                                 [&] { exhibits.addPanes(); },
                                                 [&] { exhibits.addPanelWithPackedUvs(); },
                                                 [&] { exhibits.addBlocks(toss()); },
                                                 [&] { exhibits.addColumns(); },
                                                 [&] { exhibits.addWaterTiles(); },
                                                 [&] { exhibits.addRibbedHull(toss()); },
                                                 [&] { exhibits.addBars(); },
                                                 [&] { exhibits.addVoxelScaffold(); }};
  for (int i = 0; i < 6; ++i) {
    const glm::dvec3 middle(3.0 * ((i % 3) - 1), i < 3 ? -1.5 : 1.5, 0.0);
    const glm::dmat4 placed = glm::translate(glm::scale(glm::dmat4(1.0), glm::dvec3(scale)), middle);
    exhibits.placement = glm::rotate(placed, double{exhibits.random.between(0.0F, 0.5F)}, randomPoint(exhibits.random));
    kinds[exhibits.random.below(kinds.size())]();
  }
}

class RightMixtures : public GpuTest, public testing::WithParamInterface<MyrPipeline> {};

// $MYRIAD_SEEDS asks for more scenes.
TEST_P(RightMixtures, LookLikeTheirSourceAtAnyScaleAndDistance) {
  const char* seeds = std::getenv("MYRIAD_SEEDS");  // NOLINT(concurrency-mt-unsafe)
  for (std::uint64_t scene = 0; scene < (seeds != nullptr ? std::stoull(seeds) : 3); ++scene) {
    const std::uint64_t seed = (4 * scene) + (isMobile() ? 2 : 0) + GetParam();
    Exhibits exhibits(seed);
    const double scale = std::exp2(exhibits.random.between(-7.0F, 9.0F));
    addMixture(exhibits, scale);
    Court court(device, exhibits.model);
    court.studio.renderer.setLook({.pipeline = GetParam()});
    for (const float octave : {5.0F, 4.0F, 2.5F}) {
      const double pixels = std::exp2(exhibits.random.between(octave - 0.5F, octave + 0.5F));
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", " << pixels << " pixels a unit");
      expectRight(court.hear(pixels, exhibits.random, 0.8, scale));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, RightMixtures, testing::Values(MYR_PIPELINE_DEFERRED, MYR_PIPELINE_FORWARD),
                         [](const auto& each) { return each.param == MYR_PIPELINE_FORWARD ? "Forward" : "Deferred"; });

}  // namespace
}  // namespace test::this_file
