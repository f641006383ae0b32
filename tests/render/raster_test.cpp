#include "support/gpu.h"

namespace test::this_file {
namespace {

constexpr glm::uvec2 kSize{401, 303};

/// Pixels whose depths differ by more than rounding, and than moving a corner by one subpixel would explain. That
/// matters near a horizon, where depth doubles from one row to the next.
std::size_t countDisagreements(const app::Picture& a, const app::Picture& b) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < a.depth.size(); ++i) {
    const float slope = std::abs(a.depth[i] - a.depth[std::min(i + kSize.x, a.depth.size() - 1)]);
    const float allowed = (2.0e-4F * a.depth[i]) + (std::min(slope, a.depth[i]) / 128.0F);
    if (!(std::abs(a.depth[i] - b.depth[i]) <= allowed)) ++count;
  }
  return count;
}

class Rasterisers : public GpuTest {
 protected:
  /// Returns the compute rasteriser's picture.
  app::Picture expectAgreement(const Model& model, const MyrCamera& camera) {
    const Built built(model);
    Studio studio(device, kSize, built);
    MyrDrawDesc& settings = studio.renderer.settings();
    settings.pixel_error = 1.0e-6F;
    settings.hardware_pixels = 12.0F;
    settings.raster = MYR_RASTER_COMPUTE;
    const app::Picture compute = studio.settled(camera);
    EXPECT_GT(countDrawn(compute), 10'000U);
    for (const MyrRaster other : {MYR_RASTER_HARDWARE, MYR_RASTER_AUTO}) {
      settings.raster = other;
      EXPECT_LE(countDisagreements(compute, studio.settled(camera)), countDrawn(compute) / 1000) << other;
    }
    return compute;
  }
};

Model makeFloor(std::uint32_t cells) {
  Model model = emptyModel();
  model.place(model.addMesh(makeSheet(cells, 0.0F)), glm::vec3(0.0F), 0.0F, glm::vec3(512.0F));
  return model;
}

TEST_F(Rasterisers, AgreeOnTinyTriangles) {
  expectAgreement(modelOf(withMaterials(makeBall(110))), cameraAt({0.5, 1.0, 3.5}));
  expectAgreement(modelOf(makeConfetti(60'000)), cameraAt({0.5, 1.0, 3.5}));
}

TEST_F(Rasterisers, AgreeOnWhichSidesAreDrawn) {
  Model model = emptyModel();
  model.addMesh(withMaterials(makeSheet(40, 0.3F)));
  model.place(0, {0.0F, 0.5F, 0.0F}, 0.0F, {1.0F, 1.0F, 1.0F});
  model.place(0, {-1.0F, -0.5F, 0.0F}, 0.0F, {-1.0F, 1.0F, 1.0F});
  model.place(0, {1.0F, -0.5F, 0.0F}, 0.0F, {1.0F, -1.0F, 1.0F});
  const MyrCamera camera = cameraAt({0.0, 0.0, 2.0});
  const app::Picture picture = expectAgreement(model, camera);
  EXPECT_LE(countDifferent(picture, drawReference(device, kSize, model.toSource().get(), camera), 0.01F),
            countDrawn(picture) / 100);
}

TEST_F(Rasterisers, AgreeWithTheFormulaOnAFloorAcrossTheNearPlane) {
  constexpr double kHeight = 0.3;
  for (const std::uint32_t cells : {1U, 16U, 128U}) {
    SCOPED_TRACE(cells);
    const app::Picture picture = expectAgreement(makeFloor(cells), cameraAt({1.0, kHeight, 2.0}, {4.0, kHeight, -5.0}));
    for (std::uint32_t y = (kSize.y / 2) + 1; y < kSize.y; ++y) {
      const double depth = kHeight / (std::tan(0.5) * ((((2.0 * y) + 1.0) / kSize.y) - 1.0));
      for (std::uint32_t x = 0; x < kSize.x; ++x) {
        ASSERT_NEAR(picture.depth[(y * kSize.x) + x], depth, 0.01 * depth) << x << ", " << y;
      }
    }
  }
}

// From inside a closed surface, any pixel that is not drawn is a crack.
TEST_F(Rasterisers, LeaveNoCrackBetweenTrianglesOfAnySize) {
  Mesh room = makeBall(40, 0.1F);
  room.materials.assign(room.triangles.size(), 2);
  const Built built(modelOf(room));
  Studio studio(device, kSize, built);
  studio.renderer.settings().hardware_pixels = 40.0F;
  Random random(1);
  for (int trial = 0; trial < 24; ++trial) {
    studio.renderer.settings().raster = trial % 4 == 0 ? MYR_RASTER_AUTO : MYR_RASTER_COMPUTE;
    studio.renderer.settings().pixel_error = std::exp2(random.between(-2.0F, 5.0F));
    const glm::dvec3 eye = 0.3 * randomPoint(random);
    const MyrCamera camera = app::lookAt(eye, randomPoint(random), std::exp2(random.between(-7.0F, 1.5F)), 0.001);
    ASSERT_EQ(countDrawn(studio.settled(camera)), kSize.x * kSize.y) << trial;
  }
}

/// Fills the view of frontCamera, at a depth that wanders so that it is never simplified. Unless it is `regular`, its
/// cells are of all shapes.
Model makeScreen(std::uint32_t cells, bool regular, float alpha, Random& random) {
  Model model;
  const std::uint32_t material = model.addMaterial({.alpha_mode = alpha < 1.0F ? MYR_ALPHA_BLEND : MYR_ALPHA_OPAQUE,
                                                    .base_color = {1.0F, 0.0F, 0.0F, alpha},
                                                    .unlit = true});
  Mesh mesh;
  mesh.addGrid(glm::uvec2(cells), material, [&](std::uint32_t column, std::uint32_t row) {
    const float stray = regular || column % cells == 0 || row % cells == 0 ? 0.0F : 0.24F;
    const glm::vec2 place = glm::vec2(column, row) + (stray * glm::vec2(randomPoint(random)));
    const float side = 2.0F / static_cast<float>(cells);
    return app::demos::Point{{(place * side) - 1.0F, random.between(0.0F, 0.04F * side)}};
  });
  model.place(model.addMesh(std::move(mesh)), glm::mat4(1.0F));
  return model;
}

// A pixel that two triangles blend, or none, has another colour. So has a solid one in the picture of overdraw. The
// small budget's lists hold only some of the large triangles.
TEST_F(Rasterisers, CoverEachPixelOnceHoweverTrianglesAreSharedOut) {
  constexpr glm::uvec2 kSquare{400, 400};
  Random random(2);
  for (const auto& [cells, regular] : {std::pair{1U, true}, {5U, false}, {25U, true}, {32U, false}, {100U, false}}) {
    for (const float alpha : {1.0F, 0.5F}) {
      SCOPED_TRACE(app::formatted("{} cells, alpha {}", cells, alpha));
      const Built built(makeScreen(cells, regular, alpha, random));
      std::vector<app::Picture> pictures;
      for (const std::uint64_t budget : {32'000'000U, 1'000'000U}) {
        Studio studio(device, kSquare, built, {.budget_bytes = budget, .max_meshes = 1, .max_instances = 1});
        studio.renderer.setLook({.mode = alpha < 1.0F ? MYR_MODE_SHADED : MYR_MODE_OVERDRAW});
        studio.renderer.settings().pixel_error = 1.0e-6F;
        studio.renderer.settings().raster = MYR_RASTER_COMPUTE;
        const app::Picture& picture = pictures.emplace_back(studio.settled(frontCamera()));
        EXPECT_EQ(studio.stats.view.drawn_triangles, 2 * cells * cells);
        // The picture of overdraw is lit a little.
        for (const glm::u8vec4& color : picture.color)
          ASSERT_TRUE(isAbout(glm::ivec3(color), colorAt(pictures.front(), {0.0F, 0.0F}), 8));
      }
      EXPECT_EQ(pictures[0].depth, pictures[1].depth);
    }
  }
}

// With this many, a workgroup takes tiny clusters side by side, as many as their vertices leave room for.
TEST_F(Rasterisers, DrawACrowdOfTinyClustersOfMixedSizes) {
  constexpr std::uint32_t kSide = 370;
  constexpr float kBumps = 0.2F;
  Model model = emptyModel();
  for (const std::uint32_t cells : {1U, 6U, 8U}) model.addMesh(makeSheet(cells, kBumps));
  const auto heightOf = [](std::uint32_t i) { return static_cast<float>(i % 7); };
  for (std::uint32_t i = 0; i < kSide * kSide; ++i) {
    const glm::vec2 cell = glm::vec2(glm::uvec2(i % kSide, i / kSide)) - (0.5F * (kSide - 1));
    const std::uint32_t of_run = i / 1000 % 16 == 0 ? 1 : 0;
    const std::uint32_t mesh = i % 401 == 0 ? 2 : of_run;
    model.place(mesh, {cell.x, heightOf(i), cell.y}, 0.0F, glm::vec3(0.4F));
  }
  const Built built(model);
  Studio studio(device, glm::uvec2(kSide), built, {.budget_bytes = 128'000'000, .max_instances = kSide * kSide});
  studio.renderer.settings().pixel_error = 1.0e-6F;
  studio.renderer.settings().max_triangles = UINT32_MAX;
  MyrCamera above = cameraAt({0.0, 10.0, 0.0});
  above.orthographic_height = kSide;
  above.far_plane = 20.0;
  const app::Picture picture = studio.settled(above);
  for (std::uint32_t i = 0; i < kSide * kSide; ++i) ASSERT_NEAR(picture.depth[i], 10.0F - heightOf(i), kBumps) << i;
}

}  // namespace
}  // namespace test::this_file
