// Linear light, against closed formulas: it is blended, resolved and accumulated before it is tone-mapped.
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include "support/gallery.h"

namespace test::this_file {
namespace {

constexpr std::uint32_t kSide = 16;
constexpr glm::vec3 kLamp{12.0F, 3.0F, 0.5F};
constexpr glm::vec3 kPane{0.0F, 0.2F, 0.4F};
constexpr float kPaneAlpha = 0.75F;
constexpr MyrLighting kNight{.struct_size = sizeof(MyrLighting), .sun_direction = {0.0F, 1.0F, 0.0F}};

/// Khronos PBR Neutral, as its specification writes it, and then sRGB.
glm::ivec3 displayed(glm::vec3 light) {
  const float least = std::min({light.r, light.g, light.b});
  light -= least <= 0.08F ? least - (least * least / 0.16F) : 0.04F;
  if (const float peak = std::max({light.r, light.g, light.b}); peak > 0.76F) {
    const float new_peak = 1.0F - (0.24F * 0.24F / (peak + 1.0F - 1.52F));
    light = glm::mix(glm::vec3(new_peak), light * new_peak / peak, 1.0F / ((0.15F * (peak - new_peak)) + 1.0F));
  }
  return glm::round(glm::convertLinearToSRGB(light) * 255.0F);
}

Model makeLampAndPane() {
  Model model;
  model.addMaterial({.base_color = {0, 0, 0, 1}, .emissive = {kLamp.r, kLamp.g, kLamp.b}, .roughness = 1.0F});
  model.addMaterial({.alpha_mode = MYR_ALPHA_BLEND,
                     .base_color = {0, 0, 0, kPaneAlpha},
                     .emissive = {kPane.r, kPane.g, kPane.b},
                     .roughness = 1.0F});
  model.addMaterial({.alpha_mode = MYR_ALPHA_BLEND, .base_color = {0, 0, 0, kPaneAlpha}, .unlit = true});
  for (const std::uint32_t material : {0U, 1U, 2U}) model.place(model.addMesh(makePanel(1, material)), glm::dmat4(1.0));
  return model;
}

class LinearLight : public GpuTest, public testing::WithParamInterface<MyrPipeline> {
 protected:
  /// It covers the view from the left, to this many pixels.
  static glm::dmat4 lampTo(double pixels) {
    return glm::scale(glm::translate(glm::dmat4(1.0), {(2.0 * pixels / kSide) - 5.0, 0.0, 0.0}), glm::dvec3(4.0));
  }
  // NOLINTNEXTLINE(modernize-use-nodiscard)
  MyrInstanceId addLamp(double pixels) const { return gallery.add(0, lampTo(pixels)); }

  static void expectLight(const Frame& frame, std::uint32_t column, const glm::vec3& wanted) {
    const std::size_t pixel = (std::size_t{kSide} * 5) + column;
    EXPECT_LE(glm::distance(glm::vec3(frame.light[pixel]), wanted), 0.005F * glm::length(wanted))
        << "column " << column;
    EXPECT_TRUE(isAbout(frame.color[pixel], displayed(wanted))) << "column " << column;
  }

  Built built{makeLampAndPane()};
  Gallery gallery{device.vulkan(), built};
  MyrCamera camera = frontCamera();
};

TEST_P(LinearLight, IsBlendedAndResolvedBeforeItIsToneMapped) {
  addLamp(10.5);
  gallery.add(1, glm::translate(glm::dmat4(1.0), {-1.5, 0.0, 1.0}));
  MyrLighting lighting = kNight;
  lighting.exposure = -1.0F;
  const Wall wall(device, gallery.renderer.get(),
                  {.width = kSide, .height = kSide, .pipeline = GetParam(), .samples = 4});
  wall.settle({&camera, 1}, {.lighting = &lighting});
  const Frame frame = wall.read().front();
  expectLight(frame, 1, 0.5F * glm::mix(kLamp, kPane, kPaneAlpha));
  expectLight(frame, 7, 0.5F * kLamp);
  expectLight(frame, 10, 0.25F * kLamp);
  expectLight(frame, 13, glm::vec3(0.0F));
}

TEST_P(LinearLight, IsToneMappedBehindDarkUnlitGlass) {
  addLamp(10.5);
  gallery.add(2, glm::translate(glm::dmat4(1.0), {-1.5, 0.0, 1.0}));
  const Wall wall(device, gallery.renderer.get(), {.width = kSide, .height = kSide, .pipeline = GetParam()});
  wall.settle({&camera, 1}, {.lighting = &kNight});
  expectLight(wall.read().front(), 1, (1.0F - kPaneAlpha) * kLamp);
}

TEST_P(LinearLight, ConvergesToTheSameMeanWhateverWentBefore) {
  const MyrInstanceId lamp = addLamp(10.25);
  const Wall wall(device, gallery.renderer.get(),
                  {.width = kSide, .height = kSide, .pipeline = GetParam(), .count = 2, .temporal_antialiasing = true});
  std::array cameras{camera, camera};
  cameras[1].position[0] = 2.0 * 3.5 / kSide;
  wall.settle(cameras, {.lighting = &kNight});
  const std::vector frames = wall.read();
  expectLight(frames[0], 9, kLamp);
  expectLight(frames[0], 10, 0.25F * kLamp);
  expectLight(frames[1], 6, 0.75F * kLamp);

  for (int i = 0; i < 3; ++i)
    EXPECT_FALSE(wall.draw(std::array{cameras[1], cameras[0]}, {.lighting = &kNight}).settled);
  EXPECT_TRUE(wall.settle(cameras, {.lighting = &kNight}).settled);
  EXPECT_EQ(wall.read()[0].light, frames[0].light);

  app::call(myrRemoveInstance, gallery.renderer.get(), lamp);
  wall.draw(cameras, {.lighting = &kNight});
  for (const Frame& frame : wall.read()) expectLight(frame, 3, glm::vec3(0.0F));
}

TEST_P(LinearLight, FollowsWhatMovesAndLeavesNoGhost) {
  const MyrInstanceId lamp = addLamp(10.5);
  const Wall wall(device, gallery.renderer.get(),
                  {.width = kSide, .height = kSide, .pipeline = GetParam(), .count = 2, .temporal_antialiasing = true});
  const std::array cameras{camera, camera};
  wall.settle(cameras, {.lighting = &kNight});
  // One draw would leave the pixel at its edge wholly lit or wholly dark.
  for (std::uint32_t edge = 9; edge > 4; --edge) {
    const MyrTransform moved = app::toTransform(lampTo(edge + 0.5));
    app::call(myrMoveInstances, gallery.renderer.get(), 1U, &lamp, &moved);
    wall.draw(cameras, {.lighting = &kNight});
    const Frame frame = wall.read().back();
    const float share = frame.light[(std::size_t{kSide} * 5) + edge].b / kLamp.b;
    EXPECT_TRUE(share > 0.05F && share < 0.9F) << share << " at " << edge;
    expectLight(frame, edge + 1, glm::vec3(0.0F));
  }
}

INSTANTIATE_TEST_SUITE_P(Pipelines, LinearLight, testing::Values(MYR_PIPELINE_DEFERRED, MYR_PIPELINE_FORWARD));

}  // namespace
}  // namespace test::this_file
