#include <glm/gtc/matrix_transform.hpp>

#include "support/gpu.h"

namespace test::this_file {
namespace {

/// A crowd of shapes that hide each other, many of them mirrored or unevenly scaled, beside one large hollow ball.
Model makeCrowd() {
  Model model = emptyModel();
  model.addMesh(withMaterials(makeBall(20)));
  model.addMesh(makeTorus(24));
  model.addMesh(makeCube(6));
  Random random(1);
  for (int i = 0; i < 90; ++i) {
    const glm::dmat4 placed =
        glm::rotate(glm::translate(glm::dmat4(1.0), 6.0 * randomPoint(random)), 1.0 * i, randomPoint(random));
    const glm::dvec3 scale = randomPoint(random);
    model.place(random.below(3), glm::scale(placed, scale + (0.4 * glm::sign(scale))));
  }
  Mesh shell = makeBall(16);
  shell.materials.assign(shell.triangles.size(), 2);
  model.place(model.addMesh(shell), glm::vec3(9.0F, 0.0F, 0.0F), 0.0F, glm::vec3(4.0F));
  return model;
}

class Occlusion : public GpuTest {
 protected:
  /// Draws each camera once, with occlusion culling and without. Every page is resident, so nothing else can differ.
  void expectSameDepth(glm::uvec2 size, const std::vector<MyrCamera>& cameras, MyrRaster raster = MYR_RASTER_COMPUTE) {
    Studio culled(device, size, built);
    Studio plain(device, size, built);
    for (Studio* studio : {&culled, &plain}) {
      MyrDrawDesc& settings = studio->renderer.settings();
      settings.raster = raster;
      settings.no_occlusion = true;
      settings.pixel_error = 1.0e-6F;
      studio->renderer.settle(cameraAt({0.0, 0.0, 30.0}));
      for (const MyrCamera& camera : cameras) studio->renderer.settle(camera);
      settings.pixel_error = 0.25F;
    }
    culled.renderer.settings().no_occlusion = false;
    for (std::size_t i = 0; i < cameras.size(); ++i) {
      const app::Picture expected = plain.frame(cameras[i]);
      ASSERT_EQ(countDifferent(culled.frame(cameras[i]), expected, 0.0F), 0U) << "frame " << i;
      drawn_pixels += countDrawn(expected);
      culled_clusters += culled.stats.view.drawn_clusters;
      plain_clusters += plain.stats.view.drawn_clusters;
    }
    EXPECT_GT(drawn_pixels, 0U);
  }

  Built built{makeCrowd()};
  std::size_t drawn_pixels = 0;
  std::uint64_t culled_clusters = 0;
  std::uint64_t plain_clusters = 0;
};

TEST_F(Occlusion, ChangesNoDepthAtOddSizes) {
  const MyrCamera camera = cameraAt({-3.0, 2.0, 9.0});
  for (const glm::uvec2 size : {glm::uvec2(1, 1), {3, 61}, {257, 129}, {333, 17}}) {
    SCOPED_TRACE(testing::Message() << size.x << 'x' << size.y);
    expectSameDepth(size, {camera, camera, cameraAt({-3.3, 2.0, 9.0})});
  }
}

TEST_F(Occlusion, ChangesNoDepthWithAMovingCameraAndSavesWork) {
  std::vector<MyrCamera> cameras;
  cameras.reserve(10);
  for (int i = 0; i < 10; ++i) cameras.push_back(cameraAt({-8.0 * std::cos(0.03 * i), 1.0, 8.0 * std::sin(0.03 * i)}));
  expectSameDepth({321, 243}, cameras);
  EXPECT_LT(static_cast<double>(culled_clusters), 0.8 * static_cast<double>(plain_clusters));
}

TEST_F(Occlusion, ChangesNoDepthAcrossCameraCuts) {
  Random random(2);
  std::vector<MyrCamera> cameras;
  for (int i = 0; i < 10; ++i) {
    const glm::dvec3 eye = 8.0 * randomPoint(random);
    MyrCamera& camera = cameras.emplace_back(cameraAt(eye, 3.0 * randomPoint(random)));
    camera.orthographic_height = i % 4 == 3 ? 9.0 : 0.0;
    camera.far_plane = 12.0;
  }
  expectSameDepth({201, 151}, cameras);
  expectSameDepth({201, 151}, {cameras.begin(), cameras.begin() + 5}, MYR_RASTER_HARDWARE);
}

TEST_F(Occlusion, ChangesNoDepthInsideAnObjectOrThroughItsWall) {
  std::vector<MyrCamera> cameras;
  for (const double x : {9.0, 9.0, 6.0, 5.4, 5.0, 4.6, 4.0, 9.0}) cameras.push_back(cameraAt({x, 0.0, 0.0}));
  expectSameDepth({199, 101}, cameras);
}

}  // namespace
}  // namespace test::this_file
