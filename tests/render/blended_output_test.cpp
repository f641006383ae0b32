// The pass that draws only what is blended, against a finished picture.
#include <glm/gtc/matrix_transform.hpp>

#include "support/yard.h"

namespace test::this_file {
namespace {

using BlendedOutput = GpuTest;

TEST_F(BlendedOutput, OverTheOpaquePictureGivesTheWholeOne) {
  const Built built = buildYard();
  const Gallery gallery(device.vulkan(), built);
  gallery.add(kGround, placedAt({0.0, -1.0, 0.0}, 20.0));
  gallery.add(kBall, placedAt({0.5, 0.0, -0.8}));
  gallery.add(kBall, placedAt({1.0, 3.0, 2.0}));
  gallery.add(kLattice, placedAt({-1.5, 0.0, 1.5}));
  gallery.add(kTree, placedAt({0.0, -1.0, -30.0}, 0.3));
  for (int i = 0; i < 7; ++i)
    gallery.add(kGlass, glm::rotate(placedAt({(0.3 * i) - 1.0, 0.3, 1.0 - (0.6 * i)}, 1.5), -0.5, {1.0, 0.0, 0.0}),
                {.layers = 2});

  MyrViewDesc shape{.width = 64, .height = 48, .shadow_size = 128};
  const Wall picture(device, gallery.renderer.get(), shape);
  shape.output = MYR_OUTPUT_BLENDED;
  shape.depth_format = VK_FORMAT_D32_SFLOAT;
  shape.color_format = VK_FORMAT_R32G32B32A32_SFLOAT;
  const Wall blended(device, gallery.renderer.get(), shape);
  MyrCamera camera = cameraAt({1.0, 1.0, 6.0});
  // The yard's meshes are close layers, whose bias would move the lines where they cross.
  const MyrDrawDesc draw{.shadow_far = 20.0, .pixel_error = 0.001F};
  const MyrViewStats of_all = picture.settle({&camera, 1}, draw);
  const Frame whole = picture.read().front();
  const MyrViewStats of_glass = blended.settle({&camera, 1}, draw);
  const Frame over = blended.read().front();
  camera.layers = 1;
  picture.settle({&camera, 1}, draw);

  Frame composed = picture.read().front();
  EXPECT_GT(countOtherLight(composed, whole), 400U);
  for (std::size_t i = 0; i < over.light.size(); ++i) {
    composed.light[i] = over.light[i] + (composed.light[i] * (1.0F - over.light[i].a));
    ASSERT_NEAR(over.host_depth[i], whole.depth[i] > 0.0F ? camera.near_plane / whole.depth[i] : 0.0, 1.0e-6) << i;
  }
  EXPECT_EQ(countOtherLight(composed, whole), 0U);
  EXPECT_LE(of_glass.drawn_triangles, 7U * 2U);
  EXPECT_GT(of_all.drawn_triangles, 200U);
}

// The two have other corners, so the rasteriser's snapping tilts their planes apart.
TEST_F(BlendedOutput, KeepsADecalThatLiesInThePlaneOfAFloor) {
  Model model;
  const MyrMaterial paint{.alpha_mode = MYR_ALPHA_BLEND, .base_color = {1, 1, 1, 0.5F}};
  model.place(model.addMesh(makePanel(1, model.addMaterial({.base_color = {1, 1, 1, 1}}))), placedAt({0.0, 0.0, -9.0}));
  model.place(model.addMesh(makePanel(1, model.addMaterial(paint))), glm::dmat4(1.0));
  const Built built(model);
  const Gallery gallery(device.vulkan(), built);
  gallery.add(1, placedAt({}));
  const Wall wall(device, gallery.renderer.get(),
                  {.width = 128,
                   .height = 128,
                   .output = MYR_OUTPUT_BLENDED,
                   .depth_format = VK_FORMAT_D32_SFLOAT,
                   .color_format = VK_FORMAT_R32G32B32A32_SFLOAT});
  for (const double x : {-0.6, -0.3, 0.2, 0.5}) {
    const MyrCamera camera = cameraAt({x, -3.0, 1.5});
    const MyrDrawDesc draw{.raster = MYR_RASTER_COMPUTE};
    wall.settle({&camera, 1}, draw);
    const Frame alone = wall.read().front();
    EXPECT_GT(std::ranges::count_if(alone.light, [](const glm::vec4& light) { return light.a > 0.0F; }), 1000);
    const MyrInstanceId floor = gallery.add(0, placedAt({}, 1.3));
    wall.settle({&camera, 1}, draw);
    EXPECT_EQ(countOtherLight(wall.read().front(), alone), 0U) << x;
    app::call(myrRemoveInstance, gallery.renderer.get(), floor);
  }
}

}  // namespace
}  // namespace test::this_file
