#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

#include "support/plants.h"

namespace test::this_file {
namespace {

constexpr glm::uvec2 kSize{320, 240};

MyrLighting sunFrom(const glm::vec3& direction) {
  auto lighting = app::get<MyrLighting>(myrGetDefaultLighting);
  std::ranges::copy_n(&direction.x, 3, std::begin(lighting.sun_direction));
  return lighting;
}

/// Pixels that shadows darken by more than this, out of 255.
std::vector<bool> shadowed(Studio& studio, app::Look look, const MyrCamera& camera, int by) {
  studio.renderer.setLook(look);
  const app::Picture lit = studio.settled(camera);
  look.shadows = true;
  studio.renderer.setLook(look);
  const app::Picture picture = studio.settled(camera);
  EXPECT_GT(studio.stats.view.shadow_triangles, 0U);
  std::vector<bool> darker(lit.color.size());
  for (std::size_t i = 0; i < darker.size(); ++i) darker[i] = lit.color[i].r - picture.color[i].r > by;
  return darker;
}

/// From the eye to what a pixel shows, for a camera that looks along -Z and up or down.
glm::dvec3 offsetAt(const app::Picture& picture, const MyrCamera& camera, std::size_t pixel) {
  const glm::dvec3 forward = glm::normalize(glm::make_vec3(camera.forward));
  const glm::dvec3 right(1.0, 0.0, 0.0);
  const glm::dvec2 screen = ((2.0 * glm::dvec2(pixel % kSize.x, pixel / kSize.x)) + 1.0 - glm::dvec2(kSize)) /
                            (1.0 * kSize.y) * std::tan(camera.vertical_fov / 2.0);
  return double{picture.depth[pixel]} * (forward + (screen.x * right) + (screen.y * glm::cross(forward, right)));
}

class Shadows : public GpuTest, public testing::WithParamInterface<std::pair<MyrPipeline, MyrRaster>> {};

INSTANTIATE_TEST_SUITE_P(Ways, Shadows,
                         testing::Values(std::pair(MYR_PIPELINE_DEFERRED, MYR_RASTER_COMPUTE),
                                         std::pair(MYR_PIPELINE_FORWARD, MYR_RASTER_HARDWARE)));

// Balls along a floor, 100 km from the origin, and one far above it and out of view.
TEST_P(Shadows, FallWhereRaysFromTheSunSayInEveryCascade) {
  const glm::dvec3 origin(1.0e5, 0.0, -1.0e5);
  const glm::dvec3 sun = glm::normalize(glm::dvec3(0.5, 1.0, 0.2));
  const std::vector<glm::dvec4> balls{{0.0, 0.25, -1.2, 0.2},
                                      {1.0, 0.8, -4.0, 0.6},
                                      {-3.0, 2.0, -14.0, 1.8},
                                      {glm::dvec3(-0.8, 0.0, -2.5) + (900.0 * sun), 0.3}};
  Model model = emptyModel();
  const auto place = [&](std::uint32_t mesh, const glm::dvec4& ball) {
    glm::dmat4 transform(ball.w);
    transform[3] = {origin + glm::dvec3(ball), 1.0};
    model.place(mesh, transform);
  };
  place(model.addMesh(makeSheet(4, 0.0F)), {0.0, 0.0, 0.0, 40.0});
  const std::uint32_t round = model.addMesh(makeBall(24, 0.0F));
  for (const glm::dvec4& ball : balls) place(round, ball);

  const Built built(model);
  Studio studio(device, kSize, built);
  studio.renderer.settings().raster = GetParam().second;
  studio.renderer.settings().shadow_near = 0.5;
  studio.renderer.settings().shadow_far = 40.0;
  const glm::dvec3 eye(0.0, 1.0, 0.5);
  const MyrCamera camera = cameraAt(origin + eye, origin + glm::dvec3(0.0, 0.0, -3.0));
  const std::vector<bool> dark = shadowed(studio, {.pipeline = GetParam().first, .lighting = sunFrom(sun)}, camera, 20);
  const app::Picture picture = studio.frame(camera);

  std::vector<int> inside(balls.size());
  for (std::size_t i = 0; i < dark.size(); ++i) {
    const double depth = picture.depth[i];
    const glm::dvec3 point = eye + offsetAt(picture, camera, i);
    if (depth == 0.0 || depth > 30.0 || std::abs(point.y) > 1.0e-3 * depth) continue;
    // A texel of this view's maps is at most 3% of the depth, and a point is lifted by about three.
    const double slack = 0.06 * depth;
    bool clear = true;
    for (std::size_t ball = 0; ball < balls.size(); ++ball) {
      const double miss = glm::length(glm::cross(glm::dvec3(balls[ball]) - point, sun)) - balls[ball].w;
      clear = clear && miss > slack;
      inside[ball] += miss < -slack ? 1 : 0;
      ASSERT_TRUE(miss >= -slack || dark[i]) << "ball " << ball << ", pixel " << i;
    }
    ASSERT_FALSE(clear && dark[i]) << "pixel " << i;
  }
  for (const int pixels : inside) EXPECT_GT(pixels, 5);
}

TEST_P(Shadows, NeverFallOnTheirOwnConvexSurfaceAtAnyError) {
  const Built built(modelOf(makeBall(64, 0.0F)));
  Studio studio(device, kSize, built);
  studio.renderer.settings().raster = GetParam().second;
  for (const float error : {0.2F, 1.0F, 6.0F}) {
    for (const double distance : {1.3, 3.0, 9.0}) {
      const std::vector<bool> dark = shadowed(studio, {.pipeline = GetParam().first, .pixel_error = error},
                                              cameraAt(glm::dvec3(0.6, 0.0, 0.8) * distance), 3);
      EXPECT_EQ(std::ranges::count(dark, true), 0) << error << " pixels at " << distance << " m";
    }
  }
}

TEST_P(Shadows, CutNoStepsIntoACoarseBallThatIsShadedAsSmooth) {
  Mesh ball = makeBall(3, 0.0F);
  ball.normals = ball.positions;
  const Built built(modelOf(ball));
  for (const glm::dvec3& scale : {glm::dvec3(1.0), glm::dvec3(-1.3, 0.7, 1.0)}) {
    Studio studio(device, kSize * 2U, built);
    studio.renderer.settings().raster = GetParam().second;
    const glm::dvec3 place(40.0, 0.0, 0.0);
    addInstance(studio, 0, glm::scale(glm::translate(glm::dmat4(1.0), place), scale));
    for (const glm::vec3& sun : {glm::vec3(1.0F, 0.6F, 0.15F), glm::vec3(-0.3F, 1.0F, -0.3F)}) {
      const app::Look look{.pipeline = GetParam().first, .pixel_error = 0.2F, .lighting = sunFrom(sun)};
      const std::vector<bool> dark = shadowed(studio, look, cameraAt(place + glm::dvec3(0.0, 0.3, 2.2), place), 3);
      EXPECT_EQ(std::ranges::count(dark, true), 0) << scale.x << " wide, with the sun at " << sun.x;
    }
  }
}

/// A tree on a floor, with the sun behind it.
class PlantShadows : public GpuTest {
 protected:
  static constexpr int kHalfDark = 35;

  PlantShadows() {
    Model model = emptyModel();
    model.place(model.addMesh(makeSheet(2, 0.0F)), {}, 0.0F, glm::vec3(99.0F));
    studio.renderer.addScene(floor.emplace(model).asset.get());
  }

  /// The share of the shadow on the floor that is missing or misplaced, by precise rays toward the sun.
  double wrongShare(const MyrCamera& camera) {
    // A lookup is lifted by the error and by some texels, which shifts any shadow, so both are made small.
    studio.renderer.settings().shadow_near = 7.0;
    studio.renderer.settings().shadow_far = 12.0;
    const std::vector<bool> dark =
        shadowed(studio, {.pixel_error = 0.05F, .lighting = sunFrom(sun)}, camera, kHalfDark);
    const app::Picture picture = studio.frame(camera);
    std::vector<MyrRay> rays;
    std::vector<bool> seen_dark;
    for (std::size_t i = 0; i < dark.size(); i += 23) {
      const glm::dvec3 point = glm::make_vec3(camera.position) + offsetAt(picture, camera, i);
      if (std::abs(point.y) > 0.01) continue;
      rays.push_back(rayBetween(point + (0.05 * sun), point + (20.0 * sun)));
      seen_dark.push_back(dark[i]);
    }
    const std::vector hits = castRays(studio, rays, camera);
    const auto blocked = std::ranges::count_if(hits, &MyrHit::hit);
    EXPECT_GT(blocked, 100);
    double wrong = 0.0;
    for (std::size_t i = 0; i < hits.size(); ++i) wrong += hits[i].hit == seen_dark[i] ? 0.0 : 1.0;
    return wrong / static_cast<double>(blocked);
  }

  Built tree{modelOf(makeTree()), kAsFoliage};
  std::optional<Built> floor;
  Studio studio{device, kSize, tree};
  glm::dvec3 sun = glm::normalize(glm::dvec3(0.0, 1.0, -1.0));
};

TEST_F(PlantShadows, FollowATreeThatBendsAndFalls) {
  const MyrCamera camera = cameraAt({1.0, 8.0, 5.0}, {1.0, 0.0, 3.0});
  stepPlants(studio, 0.3F, {}, {55.0F, 0.0F});
  EXPECT_LT(wrongShare(camera), 0.15) << "in a gale";
  stepPlants(studio, 0.01F, std::array{sphereAlong({-5.0, 1.0, 0.0}, {5.0, 1.0, 0.0}, 0.01F, 1.0e6F)});
  stepPlants(studio, 0.8F);
  EXPECT_LT(wrongShare(camera), 0.15) << "as it falls";
}

TEST_F(PlantShadows, OfImpostorsLieWhereThoseOfTheirGeometryDo) {
  std::vector trees{studio.renderer.instances().front()};
  for (int i = 1; i < 64; ++i) {
    const glm::dvec3 place = glm::dvec3(i % 8, 0, i / 8) * glm::dvec3(5.0, 0.0, -8.0);
    trees.push_back(
        addInstance(studio, 0, glm::rotate(glm::translate(glm::dmat4(1.0), place), 1.0 * i, {0.0, 1.0, 0.0})));
  }
  const MyrCamera camera = cameraAt({17.0, 40.0, 15.0}, {17.0, 0.0, -20.0});
  const std::vector<bool> dark = shadowed(studio, {.lighting = sunFrom(sun)}, camera, 20);
  EXPECT_EQ(studio.stats.view.drawn_impostors, 64U);
  EXPECT_LT(studio.stats.view.shadow_triangles, 64U) << "only the floor has any";

  // A bias leaves the lift of a lookup as it is, which the view's error would not.
  const MyrInstanceOptions fine{.struct_size = sizeof fine, .lod_bias = -5.0F};
  for (const MyrInstanceId id : trees) app::call(myrSetInstanceOptions, studio.renderer.handle(), id, &fine);
  const std::vector<bool> truth = shadowed(studio, {.lighting = sunFrom(sun)}, camera, 20);
  EXPECT_EQ(studio.stats.view.drawn_impostors, 0U);

  const auto area = static_cast<double>(std::ranges::count(truth, true));
  EXPECT_GT(area, 2000.0);
  EXPECT_NEAR(static_cast<double>(std::ranges::count(dark, true)) / area, 1.0, 0.05);
  double shared = 0.0;
  for (std::size_t i = 0; i < dark.size(); ++i) shared += dark[i] && truth[i] ? 1.0 : 0.0;
  EXPECT_GT(shared / area, 0.85);
}

using CrowdedShadows = GpuTest;

TEST_F(CrowdedShadows, AreTheSameWhetherOrNotCastersAreCulledByReceivers) {
  Model model = emptyModel();
  model.place(model.addMesh(makeSheet(60, 0.05F)), {}, 0.0F, glm::vec3(12.0F));
  const std::uint32_t ball = model.addMesh(makeBall(10));
  Random random(3);
  for (int i = 0; i < 300; ++i)
    model.place(ball, randomPoint(random) * glm::dvec3(12.0, 1.5, 12.0), 0.0F, glm::vec3(0.4F));
  const Built built(model);
  Studio studio(device, kSize, built, {.max_instances = 301});
  const MyrCamera camera = cameraAt({3.0, 2.0, 9.0});
  studio.renderer.setLook({.shadows = true});
  const app::Picture culled = studio.settled(camera);
  const std::uint64_t triangles = studio.stats.view.shadow_triangles;
  studio.renderer.setLook({.pipeline = MYR_PIPELINE_FORWARD, .shadows = true});
  EXPECT_LT(meanColorDifference(studio.settled(camera), culled), 0.3);
  EXPECT_LT(triangles, studio.stats.view.shadow_triangles * 2 / 3);
}

}  // namespace
}  // namespace test::this_file
