// The shadows of lights, soft shadows and ambient occlusion, against what the geometry says.
#include <glm/gtc/matrix_transform.hpp>

#include <numbers>

#include "support/light_stage.h"

namespace test::this_file {
namespace {

constexpr double kRightAngle = std::numbers::pi / 2.0;
constexpr float kPixel = 2.0F / LightStage::kSide;

float xOf(std::size_t column) { return LightStage::placeOf(column).x; }

/// Every test has the same features, so that they share their shaders.
class Shade : public GpuTest, public testing::WithParamInterface<MyrPipeline> {
 protected:
  Shade() {
    stage.view.shadow_size = 256;
    stage.view.ambient_occlusion = stage.view.soft_shadows = true;
    app::call(myrRemoveLight, stage.renderer(), stage.addLight({}, {}));
    stage.showPanel(0);
  }

  /// Of the middle row, as a share of what it has without `add`'s casters.
  std::vector<float> shareLit(const std::function<void()>& add) {
    const std::vector<glm::vec4> open = stage.drawRow();
    add();
    std::vector<float> shares;
    for (const glm::vec4& light : stage.drawRow()) shares.push_back(light.g / open[shares.size()].g);
    return shares;
  }

  LightStage stage{device, GetParam(), [](Model& model) {
                     MyrMaterial material = chalk();
                     material.double_sided = true;
                     model.addMaterial(material);
                   }};
};

// Each wall stands edge on to the camera, so it hides nothing.
TEST_P(Shade, OfAPointOrASpotEndsWhereItsRayDoes) {
  for (const MyrLightKind kind : {MYR_LIGHT_POINT, MYR_LIGHT_SPOT}) {
    const MyrLightId light = stage.addLight({.kind = kind,
                                             .color = {1, 1, 1},
                                             .intensity = 4.0F,
                                             .range = 9.0F,
                                             .inner_cone_angle = 0.7F,
                                             .outer_cone_angle = 0.8F},
                                            {-1.5, 0.0, 1.5}, {1.0, 0.0, -1.0});
    MyrInstanceId wall{};
    const std::vector<float> lit =
        shareLit([&] { wall = stage.addPanel(0, {-0.33, 0.0, 0.0}, {0.6, 1.0}, kRightAngle); });
    const float end = -1.5F + (1.17F * 1.5F / 0.9F);
    for (std::size_t i = 0; i < lit.size(); ++i) {
      if (xOf(i) < -0.33F - kPixel || xOf(i) > end + kPixel) {
        EXPECT_NEAR(lit[i], 1.0F, 0.01F) << "kind " << kind << " at " << xOf(i);
      } else if (xOf(i) > -0.33F + (kPixel / 4.0F) && xOf(i) < end - (2.0F * kPixel)) {
        EXPECT_NEAR(lit[i], 0.0F, 0.01F) << "kind " << kind << " at " << xOf(i);
      }
    }
    app::call(myrRemoveInstance, stage.renderer(), wall);
    app::call(myrRemoveLight, stage.renderer(), light);
  }
}

TEST_P(Shade, OfALightIsDrawnAgainOnlyWhenSomethingInItsReachChanges) {
  MyrLight spot{.kind = MYR_LIGHT_SPOT, .color = {1, 1, 1}, .intensity = 1.0F, .range = 3.0F, .outer_cone_angle = 0.3F};
  stage.addLight(spot, {-0.6, 0.0, 1.0});
  const MyrLightId right = stage.addLight(spot, {0.6, 0.0, 1.0});
  const Wall wall(device, stage.renderer(), stage.view);
  MyrCamera camera = frontCamera();
  const auto countDrawn = [&] {
    return wall.draw({&camera, 1}, {.lighting = &stage.lighting}).drawn_light_shadow_maps;
  };
  wall.settle({&camera, 1}, {.lighting = &stage.lighting});
  camera.position[0] = 0.1;
  EXPECT_EQ(countDrawn(), 0U);
  stage.addPanel(0, {50.0, 0.0, 0.5}, {0.1, 0.1});
  EXPECT_EQ(countDrawn(), 0U);

  const MyrInstanceId caster = stage.addPanel(0, {-0.6, 0.0, 0.5}, {0.05, 0.05});
  EXPECT_EQ(countDrawn(), 1U);
  EXPECT_EQ(countDrawn(), 0U);
  const MyrTransform across =
      app::toTransform(glm::scale(glm::translate(glm::dmat4(1.0), {0.6, 0.0, 0.5}), glm::dvec3(0.05)));
  app::call(myrMoveInstances, stage.renderer(), 1U, &caster, &across);
  EXPECT_EQ(countDrawn(), 2U);
  app::call(myrRemoveInstance, stage.renderer(), caster);
  EXPECT_EQ(countDrawn(), 1U);
  spot.struct_size = sizeof spot;
  app::call(myrSetLight, stage.renderer(), right, &spot, &across);
  EXPECT_EQ(countDrawn(), 1U);
}

TEST_P(Shade, OfALightFallsFromACasterThatIsFurtherFromItThanItsDrawDistance) {
  stage.addLight({.kind = MYR_LIGHT_SPOT, .color = {1, 1, 1}, .intensity = 900.0F, .outer_cone_angle = 0.1F},
                 {-30.0, 0.0, 30.0}, {1.0, 0.0, -1.0});
  const std::vector<float> lit = shareLit([&] {
    const MyrInstanceId wall = stage.addPanel(0, {-0.33, 0.0, 0.0}, {0.8, 1.0}, kRightAngle);
    const MyrInstanceOptions options{.struct_size = sizeof options, .draw_distance = 20.0F};
    app::call(myrSetInstanceOptions, stage.renderer(), wall, &options);
  });
  EXPECT_NEAR(lit[lit.size() / 2], 0.0F, 0.01F);
}

// As at the rim of a coarse model that is shaded as smooth.
TEST_P(Shade, NeverFallsFromATriangleOnItselfHoweverItsNormalsLean) {
  const glm::vec3 normal = glm::normalize(glm::vec3(1.0F, 0.0F, 0.15F));
  LightStage leaning(device, GetParam(), [](Model& model) { model.addMaterial(chalk()); }, normal);
  leaning.view = stage.view;
  app::call(myrRemoveLight, leaning.renderer(), leaning.addLight({}, {}));
  leaning.showPanel(0);
  std::ranges::copy(std::array{normal.x, normal.y, normal.z}, leaning.lighting.sun_direction);
  std::ranges::fill(leaning.lighting.sun_color, 1.0F);
  const std::vector<glm::vec4> row = leaning.drawRow();
  for (std::size_t i = 1; i + 1 < row.size(); ++i) EXPECT_NEAR(row[i].g, row[row.size() - 2].g, 0.01F) << i;
  EXPECT_GT(row[1].g, 0.3F);
}

TEST_P(Shade, OfTheSunStartsAtItsCastersFootAndSoftensWithDistance) {
  std::ranges::copy(std::array{-1.0F, 0.0F, 1.0F}, stage.lighting.sun_direction);
  std::fill_n(stage.lighting.sun_color, 3, 1.0F);
  stage.lighting.sun_radius = 0.1F;
  constexpr float kFoot = -0.82F;
  constexpr float kHeight = 1.2F;
  const std::vector<float> lit = shareLit([&] { stage.addPanel(0, {kFoot, 0.0, 0.0}, {kHeight, 1.0}, kRightAngle); });
  // The sun's disc is spread over twice its radius for each unit of height, on a floor at 45 degrees to it.
  const float penumbra = 2.0F * 0.1F * kHeight;
  std::size_t greys = 0;
  for (std::size_t i = 0; i < lit.size(); ++i) {
    const float past_edge = xOf(i) - kFoot - kHeight;
    if (xOf(i) < kFoot - kPixel || past_edge > penumbra + kPixel) {
      EXPECT_NEAR(lit[i], 1.0F, 0.01F) << xOf(i);
    } else if (xOf(i) > kFoot + (kPixel / 4.0F) && past_edge < -penumbra - (2.0F * kPixel)) {
      EXPECT_NEAR(lit[i], 0.0F, 0.01F) << xOf(i);
    }
    greys += past_edge > -0.6F && lit[i] > 0.03F && lit[i] < 0.97F ? 1U : 0U;
  }
  // From 3% to 97% of a disc is 1.72 of its radius.
  EXPECT_NEAR(static_cast<float>(greys) * kPixel, 1.72F * penumbra, 2.0F * kPixel);
}

TEST_P(Shade, HidesTheSkyInACreaseAndNowhereElse) {
  for (float* color : {stage.lighting.zenith_color, stage.lighting.horizon_color, stage.lighting.ground_color})
    std::fill_n(color, 3, 1.0F);
  stage.view.width = stage.view.height = 5 * LightStage::kSide;
  // A valley with square sides, along the middle of the picture.
  for (const double side : {-1.0, 1.0})
    stage.addPanel(0, {side * 0.5, 0.0, 1.0}, {0.7072, 2.0}, -side * kRightAngle / 2.0);
  const std::vector<glm::vec4> all = stage.draw();
  const auto row = std::span(all).subspan(std::size_t{stage.view.width} * (stage.view.height / 2), stage.view.width);
  const std::size_t middle = row.size() / 2;
  // A wall hides half the sky from its foot. The screen shows only as much of it as is within the radius.
  EXPECT_NEAR(row[middle - 1].g, 0.65F, 0.15F);
  EXPECT_NEAR(row[middle + 1].g, 0.65F, 0.15F);
  for (std::size_t i = 0; i < middle / 2; ++i) EXPECT_NEAR(row[i].g, 1.0F, 0.005F) << i;
}

INSTANTIATE_TEST_SUITE_P(Pipelines, Shade, testing::Values(MYR_PIPELINE_DEFERRED, MYR_PIPELINE_FORWARD));

}  // namespace
}  // namespace test::this_file
