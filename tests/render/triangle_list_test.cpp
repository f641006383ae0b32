// The indices that the hardware rasteriser draws by: they share vertices, and change no picture.
#include <glm/gtc/matrix_transform.hpp>

#include "support/gpu.h"

namespace test::this_file {
namespace {

constexpr glm::uvec2 kSize{160, 120};

/// They have one-sided and two-sided materials. Every other one is mirrored, and the near plane opens the first.
Model makeBalls() {
  Model model = emptyModel();
  const std::uint32_t ball = model.addMesh(withMaterials(makeBall(32)));
  for (int i = 0; i < 12; ++i) {
    const glm::dvec3 place =
        i == 0 ? glm::dvec3(-1.2, 0.0, 6.6) : glm::dvec3(glm::ivec3((i % 4 * 2) - 3, (i / 4 * 2) - 2, 0));
    model.place(ball, glm::scale(glm::translate(glm::dmat4(1.0), place), {i % 2 == 0 ? 1.0 : -1.0, 1.0, 1.0}));
  }
  return model;
}

class TriangleLists : public testing::TestWithParam<std::tuple<MyrTier, MyrPipeline>> {
 protected:
  TriangleLists() {
    studio.renderer.setLook({.pipeline = std::get<1>(GetParam()), .pixel_error = 0.001F});
    studio.renderer.settings().raster = MYR_RASTER_HARDWARE;
    studio.renderer.settings().max_triangles = UINT32_MAX;
    studio.renderer.settings().no_occlusion = true;
    camera.near_plane = 1.0;
  }

  /// Draws one frame, and returns it with the runs of the vertex shader for each triangle.
  std::pair<app::Picture, double> drawCounted() {
    const auto draw = [&] { studio.stats = studio.renderer.draw(camera, app::Outputs::kColorAndDepth); };
    const auto vertices = static_cast<double>(device.count(draw).vertex_invocations);
    return {studio.target.read(), vertices / static_cast<double>(studio.stats.view.drawn_triangles)};
  }

  GuardedDevice& device = sharedDevice(std::get<0>(GetParam()), MYR_MESH_SHADERS_OFF);
  Built built{makeBalls()};
  Studio studio{device, kSize, built};
  MyrCamera camera = cameraAt({0.0, 0.0, 8.0});
};

INSTANTIATE_TEST_SUITE_P(Ways, TriangleLists,
                         testing::Values(std::tuple{MYR_TIER_DESKTOP, MYR_PIPELINE_DEFERRED},
                                         std::tuple{MYR_TIER_MOBILE, MYR_PIPELINE_DEFERRED},
                                         std::tuple{MYR_TIER_MOBILE, MYR_PIPELINE_FORWARD}));

TEST_P(TriangleLists, ShareVerticesOnceTheyHaveGrownAndChangeNoPixel) {
  // A view of one ball gets all the pages, and leaves the list at its first size.
  studio.renderer.settle(cameraAt({3.0, 2.0, 2.5}, {3.0, 2.0, 0.0}));

  const auto [padded, padded_vertices] = drawCounted();
  EXPECT_GT(padded_vertices, 2.0);
  EXPECT_FALSE(studio.stats.view.settled);
  studio.renderer.settle(camera);
  const auto [indexed, indexed_vertices] = drawCounted();
  EXPECT_LT(indexed_vertices, 1.3);
  EXPECT_GT(countDrawn(indexed), 5000U);
  EXPECT_EQ(countDifferent(padded, indexed, 1.0e-4F), 0U);
  EXPECT_LT(meanColorDifference(padded, indexed), 0.01);

  const app::Picture truth = drawReference(device, kSize, built.source.get(), camera);
  EXPECT_LT(countDifferent(truth, indexed, 1.0e-2F), countDrawn(truth) / 200);
}

}  // namespace
}  // namespace test::this_file
