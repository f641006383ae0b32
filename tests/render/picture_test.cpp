// What is drawn, against the ordinary renderer.
#include <set>

#include "commands/input.h"
#include "host/dolly.h"
#include "reference/reference_renderer.h"
#include "support/gpu.h"

namespace test::this_file {
namespace {

constexpr glm::uvec2 kSize{400, 300};

Model makeStillLife() {
  Model model = emptyModel();
  model.place(model.addMesh(withMaterials(makeBall(64))), {-1.2F, 0.0F, 0.0F}, 0.0F, {1.0F, 1.0F, 1.0F});
  model.place(0, {0.4F, 0.9F, -1.0F}, 1.0F, {-0.5F, 1.2F, 0.7F});
  Mesh torus = makeTorus(48);
  for (std::size_t i = 0; i < torus.colors.size(); ++i) {
    torus.colors[i] = glm::vec4(glm::abs(torus.positions[i]) * 180.0F, 255.0F);
  }
  model.place(model.addMesh(torus), {1.4F, -0.4F, 0.4F}, 0.0F, {0.8F, 0.8F, 0.8F});
  return model;
}

class Pictures : public GpuTest {
 protected:
  Built built{makeStillLife()};
  Studio studio{device, kSize, built};
};

TEST_F(Pictures, HaveNoHolesAndKeepWithinThePixelError) {
  for (const double distance : {2.0, 5.0, 15.0}) {
    const MyrCamera camera = cameraAt(glm::dvec3(0.2, 0.4, 0.9) * distance);
    const app::Picture truth = drawReference(device, kSize, built.source.get(), camera);
    for (const int pixels : {1, 3}) {
      SCOPED_TRACE(testing::Message() << distance << " m, " << pixels << " pixels");
      studio.renderer.settings().pixel_error = static_cast<float>(pixels);
      const app::Picture picture = studio.settled(camera);
      const auto metres = static_cast<float>(pixels * (distance + 2.0) * 2.0 * std::tan(0.5) / kSize.y);
      EXPECT_EQ(countHoles(truth, picture, pixels, metres), 0U);
      EXPECT_EQ(countStrays(truth, picture, pixels, metres), 0U);
      EXPECT_LT(studio.stats.view.drawn_triangles, studio.stats.scene.scene_triangles / 2);
    }
  }
}

TEST_F(Pictures, AreLitAsOrdinaryMeshesAre) {
  MyrCamera camera = cameraAt({1.0, 2.0, 4.0});
  studio.renderer.settings().pixel_error = 1.0e-6F;
  for (const double height : {0.0, 4.0}) {
    camera.orthographic_height = height;
    camera.far_plane = 20.0;
    const app::Picture truth = drawReference(device, kSize, built.source.get(), camera);
    const app::Picture picture = studio.settled(camera);
    EXPECT_LT(meanColorDifference(picture, truth), 0.6);
    EXPECT_LT(countDifferent(picture, truth, 1.0e-3F), countDrawn(truth) / 200);
    EXPECT_EQ(picture.color.front(), truth.color.front()) << "the sky";
  }
}

TEST_F(Pictures, OfEachDebugModeDiffer) {
  std::vector<app::Picture> pictures;
  for (int mode = MYR_MODE_SHADED; mode <= MYR_MODE_RESIDENCY; ++mode) {
    studio.renderer.settings().mode = static_cast<MyrMode>(mode);
    const app::Picture picture = studio.settled(cameraAt({1.0, 2.0, 4.0}));
    for (const app::Picture& other : pictures) EXPECT_GT(meanColorDifference(picture, other), 5.0) << mode;
    pictures.push_back(picture);
  }
}

TEST_F(Pictures, TakeTheSameCallsWhateverTheNumberOfInstances) {
  studio.settled(cameraAt({0.0, 5.0, 30.0}));
  const MyrViewStats few = studio.stats.view;
  for (int i = 0; i < 20; ++i) studio.renderer.addScene(built.asset.get());
  studio.settled(cameraAt({0.0, 5.0, 30.0}));
  EXPECT_GT(studio.stats.view.drawn_clusters, 10 * few.drawn_clusters);
  EXPECT_EQ(studio.stats.view.draw_calls, few.draw_calls);
}

TEST_F(Pictures, KeepTheCutOfAnotherCamera) {
  const MyrCamera far_off = cameraAt({3.0, 6.0, 12.0});
  studio.renderer.settings().no_occlusion = true;
  studio.settled(far_off);
  const std::uint64_t coarse = studio.stats.view.drawn_triangles;
  studio.renderer.settings().lod_camera = &far_off;
  studio.settled(cameraAt({2.0, 3.0, 5.0}));
  EXPECT_EQ(studio.stats.view.drawn_triangles, coarse);
}

TEST_F(Pictures, CountOverdraw) {
  Model model = emptyModel();
  model.addMesh(makePanel(4, 0));
  for (int i = 0; i < 8; ++i)
    model.place(0, {i == 0 ? 0.0F : 1.0F, 0.0F, 0.1F * static_cast<float>(i)}, 0.0F, glm::vec3(1.0F));
  Studio stack(device, {64, 64}, Built(model));
  stack.renderer.setLook({.mode = MYR_MODE_OVERDRAW});
  stack.renderer.settings().no_occlusion = true;
  const app::Picture picture = stack.settled(frontCamera());
  EXPECT_TRUE(isAbout(colorAt(picture, {-0.5F, 0.3F}), {26, 26, 255}));
  EXPECT_TRUE(isAbout(colorAt(picture, {0.5F, 0.3F}), {255, 26, 26}));
}

TEST_F(Pictures, DoNotPopAsTheCameraBacksAway) {
  constexpr glm::uvec2 kSmall{200, 120};
  const app::Contents contents(myrGetAssetContents(built.asset.get()));
  const std::vector<MyrCamera> cameras = app::planDolly(contents, cameraAt({1.0, 2.0, 4.0}), kSmall, 75.0);
  Studio small(device, kSmall, built);
  app::ReferenceRenderer ordinary(small.target, built.source.get(), MYR_MODE_SHADED);
  const std::vector<double> truth = app::measureSteps(ordinary, small.target, cameras);
  const std::vector<double> steps = app::measureSteps(small.renderer, small.target, cameras);
  ASSERT_GT(steps.size(), 50U);
  for (std::size_t i = 0; i < steps.size(); ++i) EXPECT_LT(steps[i], 2.0 * truth[i]) << i;
}

using RealPictures = SharedModels;

TEST_F(RealPictures, HaveNoHolesInsideSilhouettes) {
  const GuardedDevice& device = sharedDevice();
  for (const char* name : {"scans/bunny_69k.ply", "scans/tree_stump.glb", "hard_surface/steampunk_robot.glb"}) {
    SCOPED_TRACE(name);
    const Built built(app::openSource(pathOf(name), {}));
    const MyrCamera camera = app::frameScene(app::Contents(myrGetAssetContents(built.asset.get())), 1.0, kSize);
    const app::Picture truth = drawReference(device, kSize, built.source.get(), camera);
    const app::Picture picture = Studio(device, kSize, built).settled(camera);
    EXPECT_GT(countDrawn(truth), 5000U);
    EXPECT_EQ(countHoles(truth, picture, 1, 1.0e30F), 0U);
    EXPECT_LT(meanColorDifference(picture, truth), 6.0);
  }
}

}  // namespace
}  // namespace test::this_file
