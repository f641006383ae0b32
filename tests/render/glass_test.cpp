// Transmission, volumes and dispersion, against the laws of Beer and Snell.
#include "support/light_stage.h"

namespace test::this_file {
namespace {

constexpr std::uint32_t kLamp = 0;
constexpr std::uint32_t kClear = 1;
constexpr std::uint32_t kAmber = 2;
constexpr std::uint32_t kPrism = 3;
constexpr std::uint32_t kFrosted = 4;
constexpr glm::vec3 kTint{1.0F, 0.6F, 0.9F};
constexpr glm::vec3 kAttenuation{0.9F, 0.5F, 0.2F};
constexpr float kDispersion = 10.0F;
constexpr float kPixel = 2.0F / LightStage::kSide;

void addGlasses(Model& model) {
  model.addMaterial({.base_color = {1, 1, 1, 1}, .unlit = true});
  model.addMaterial(whiteWith(0.0F, 0.0F, [](MyrLobes& lobes) { lobes.transmission = 1.0F; }));
  MyrMaterial amber = whiteWith(0.0F, 0.0F, [](MyrLobes& lobes) {
    lobes.transmission = lobes.thickness = 1.0F;
    lobes.specular = 0.0F;
    lobes.attenuation_distance = 0.5F;
    std::copy_n(&kAttenuation.r, 3, lobes.attenuation_color);
  });
  std::copy_n(&kTint.r, 3, amber.base_color);
  model.addMaterial(amber);
  model.addMaterial(whiteWith(0.0F, 0.0F, [](MyrLobes& lobes) {
    lobes.transmission = 1.0F;
    lobes.thickness = 0.5F;
    lobes.specular = 0.0F;
    lobes.dispersion = kDispersion;
  }));
  model.addMaterial(whiteWith(0.0F, 1.0F, [](MyrLobes& lobes) { lobes.transmission = 1.0F; }));
}

class Glass : public GpuTest, public testing::WithParamInterface<MyrPipeline> {
 protected:
  LightStage stage{device, GetParam(), addGlasses};
};

TEST_P(Glass, LosesNoLightInAFurnace) {
  for (float* color : {stage.lighting.zenith_color, stage.lighting.horizon_color, stage.lighting.ground_color})
    std::fill_n(color, 3, 1.0F);
  for (const std::uint32_t material : {kClear, kFrosted}) {
    stage.showBall(material);
    for (const glm::vec4& light : stage.draw()) ASSERT_NEAR(light.g, 1.0F, 0.02F) << "material " << material;
  }
}

TEST_P(Glass, AbsorbsByItsThicknessInTheWorld) {
  stage.addPanel(kLamp, {0.0, 0.0, -1.0}, {1.0, 1.0});
  stage.addPanel(kAmber, {0.0, 0.0, 0.0}, {1.5, 1.5});
  const glm::vec3 wanted = kTint * glm::pow(kAttenuation, glm::vec3(3.0F));
  EXPECT_LT(glm::distance(stage.drawMiddle(), wanted), 0.002F);

  if (GetParam() != MYR_PIPELINE_FORWARD) return;
  stage.view.output = MYR_OUTPUT_ATTACHMENTS;
  stage.view.depth_format = VK_FORMAT_D32_SFLOAT;
  stage.view.color_format = VK_FORMAT_R32G32B32A32_SFLOAT;
  EXPECT_LT(glm::distance(stage.drawMiddle(), wanted), 0.003F);
}

TEST_P(Glass, ShiftsEachColourAsSnellSays) {
  constexpr float kTilt = 0.9F;
  constexpr float kScale = 2.0F;
  stage.addPanel(kLamp, {-2.0, 0.0, -3.0}, {2.0, 2.0});
  stage.addPanel(kPrism, {0.0, 0.0, 0.0}, {kScale, kScale}, kTilt);
  const auto expectShifts = [&] {
    glm::vec3 lit(0.0F);
    for (const glm::vec4& light : stage.drawRow()) lit += glm::vec3(light);
    for (int i = 0; i < 3; ++i) {
      const float ior = 1.5F + (0.025F * 0.5F * kDispersion * static_cast<float>(i - 1));
      const float shift = 0.5F * kScale * std::sin(kTilt - std::asin(std::sin(kTilt) / ior));
      // The lamp's edge passes through a pixel's centre, which it may or may not have.
      EXPECT_NEAR(lit[i] - lit.g,
                  (shift - (0.5F * kScale * std::sin(kTilt - std::asin(std::sin(kTilt) / 1.5F)))) / kPixel, 0.2F);
      EXPECT_NEAR(lit[i], (1.0F + shift) / kPixel, 0.7F) << "colour " << i;
    }
  };
  expectShifts();

  if (GetParam() != MYR_PIPELINE_FORWARD) return;
  stage.view.output = MYR_OUTPUT_ATTACHMENTS;
  stage.view.depth_format = VK_FORMAT_D32_SFLOAT;
  stage.view.color_format = VK_FORMAT_R32G32B32A32_SFLOAT;
  stage.view.sampled_color_attachment = true;
  expectShifts();
}

TEST_P(Glass, BlursWhatIsBehindItOnlyIfItIsRough) {
  stage.addPanel(kLamp, {-2.0, 0.0, -1.0}, {2.0, 2.0});
  const auto countGreys = [&] {
    return std::ranges::count_if(stage.drawRow(),
                                 [](const glm::vec4& light) { return light.g > 0.05F && light.g < 0.9F; });
  };
  stage.showPanel(kClear);
  EXPECT_EQ(countGreys(), 0);
  stage.showPanel(kFrosted);
  EXPECT_GE(countGreys(), 3);
}

INSTANTIATE_TEST_SUITE_P(Pipelines, Glass, testing::Values(MYR_PIPELINE_DEFERRED, MYR_PIPELINE_FORWARD));

}  // namespace
}  // namespace test::this_file
