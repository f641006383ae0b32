// What is drawn, against the ordinary renderer.
#include <set>

#include "common/input.h"
#include "support/gpu.h"

namespace test {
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
      studio.painter.settings().pixel_error = static_cast<float>(pixels);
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
  studio.painter.settings().pixel_error = 1.0e-6F;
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
  for (int mode = MYR_MODE_SHADED; mode <= MYR_MODE_DISTANCE; ++mode) {
    studio.painter.settings().mode = static_cast<MyrMode>(mode);
    const app::Picture picture = studio.settled(cameraAt({1.0, 2.0, 4.0}));
    for (const app::Picture& other : pictures) EXPECT_GT(meanColorDifference(picture, other), 5.0) << mode;
    pictures.push_back(picture);
  }
}

TEST_F(Pictures, TakeTheSameCallsWhateverTheNumberOfInstances) {
  studio.settled(cameraAt({0.0, 5.0, 30.0}));
  const MyrViewStats few = studio.stats.view;
  for (int i = 0; i < 20; ++i) studio.painter.addScene(built.asset.get());
  studio.settled(cameraAt({0.0, 5.0, 30.0}));
  EXPECT_GT(studio.stats.view.drawn_clusters, 10 * few.drawn_clusters);
  EXPECT_EQ(studio.stats.view.draw_calls, few.draw_calls);
}

using RealPictures = SharedModels;

TEST_F(RealPictures, HaveNoHolesInsideSilhouettes) {
  const app::Instance instance([](const char* message) { ADD_FAILURE() << message; });
  const app::Device device(instance, instance.choose(""));
  for (const char* name : {"scans/bunny_69k.ply", "scans/tree_stump.glb", "hard_surface/steampunk_robot.glb"}) {
    SCOPED_TRACE(name);
    const Built built(app::openSource(pathOf(name), {}));
    const MyrCamera camera = app::frameScene(app::Contents(myrAssetContents(built.asset.get())), 1.0, kSize);
    const app::Picture truth = drawReference(device, kSize, built.source.get(), camera);
    const app::Picture picture = Studio(device, kSize, built).settled(camera);
    EXPECT_GT(countDrawn(truth), 5000U);
    EXPECT_EQ(countHoles(truth, picture, 1, 1.0e30F), 0U);
    EXPECT_LT(meanColorDifference(picture, truth), 6.0);
  }
}

}  // namespace
}  // namespace test
