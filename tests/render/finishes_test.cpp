// The finishes of paint, beside the materials that they stand for; and shine across levels of detail.
#include <myriad/paint.h>

#include <glm/gtc/color_space.hpp>

#include "support/light_stage.h"

namespace test::this_file {
namespace {

constexpr std::uint32_t kLacquered = 1;
constexpr std::uint32_t kRippled = 2;
constexpr float kRippleSlope = 0.4F;

void addSamples(Model& model) {
  model.addMaterial(whiteWith(0.0F, 0.5F));
  model.addMaterial(whiteWith(0.0F, 0.5F, [](MyrLobes& lobes) {
    lobes.clearcoat = 1.0F;
    lobes.clearcoat_roughness = 0.04F;
  }));
  MyrMaterial rippled = whiteWith(1.0F, 0.0F);
  rippled.normal_map = {
      .present = true, .image = model.addImage({256, 256}, MYR_IMAGE_DATA, [](glm::uvec2 texel) {
        const float x = texel.x % 2 == 0 ? kRippleSlope : -kRippleSlope;
        return glm::u8vec4(glm::round(127.5F * (glm::vec4(x, 0.0F, std::sqrt(1.0F - (x * x)), -1.0F) + 1.0F)));
      })};
  model.addMaterial(rippled);
}

class Finishes : public GpuTest, public testing::WithParamInterface<MyrPipeline> {
 protected:
  Finishes() { paint({.finish = MYR_FINISH_GLOSS}, {}); }

  /// The zone is white, and half rough.
  void paint(MyrZone zone, MyrInstanceId instance) const {
    zone.struct_size = sizeof zone;
    zone.roughness = 0.5F;
    std::fill_n(zone.color, 3, 1.0F);
    const MyrLiveryDesc desc{.struct_size = sizeof desc, .zone_count = 1, .zones = &zone};
    const auto livery = app::get<MyrLiveryId>(myrCreateLivery, stage.renderer(), &desc);
    if (instance.value != 0) app::call(myrPaintInstance, stage.renderer(), instance, livery, nullptr);
  }

  std::vector<glm::vec4> drawBall(const MyrZone& zone) {
    paint(zone, stage.showBall(0));
    return stage.draw();
  }

  LightStage stage{device, GetParam(), addSamples};
};

TEST_P(Finishes, LoseNoLightInAFurnaceAndGlowAddsItsOwn) {
  for (float* color : {stage.lighting.zenith_color, stage.lighting.horizon_color, stage.lighting.ground_color})
    std::fill_n(color, 3, 1.0F);
  for (const MyrFinish finish : {MYR_FINISH_GLOSS, MYR_FINISH_MATT, MYR_FINISH_FLAKE, MYR_FINISH_BRUSHED}) {
    for (const glm::vec4& light : drawBall({.finish = finish}))
      ASSERT_NEAR(light.g, 1.0F, 0.03F) << "finish " << finish;
  }
  EXPECT_NEAR(drawBall({.finish = MYR_FINISH_GLOW, .glow = 3.0F})[LightStage::kSide * LightStage::kSide / 2].g, 4.0F,
              0.03F);
}

TEST_P(Finishes, ShineAsTheirNamesSay) {
  constexpr std::size_t kMiddle = LightStage::kSide * LightStage::kSide / 2;
  std::fill_n(stage.lighting.sun_color, 3, 1.0F);
  stage.showBall(kLacquered);
  const std::vector<glm::vec4> lacquered = stage.draw();
  const std::vector<glm::vec4> gloss = drawBall({.finish = MYR_FINISH_GLOSS});
  for (std::size_t i = 0; i < gloss.size(); ++i) ASSERT_NEAR(gloss[i].g, lacquered[i].g, 0.02F * lacquered[i].g) << i;
  EXPECT_LT(drawBall({.finish = MYR_FINISH_MATT})[kMiddle].g, gloss[kMiddle].g / 2.0F);

  // Grooves that run level spread a highlight up and down.
  const std::vector<glm::vec4> brushed = drawBall({.finish = MYR_FINISH_BRUSHED});
  EXPECT_GT(brushed[kMiddle + (std::size_t{6} * LightStage::kSide)].g, 2.0F * brushed[kMiddle + 6].g);

  const auto grainOf = [&](float flake_size) {
    const std::vector<glm::vec4> flakes = drawBall({.finish = MYR_FINISH_FLAKE, .flake_size = flake_size});
    float sum = 0.0F;
    for (std::size_t i = 2; i < 6; ++i) sum += std::abs(std::log(flakes[kMiddle + i].g / flakes[kMiddle - i].g));
    return sum;
  };
  EXPECT_GT(grainOf(0.2F), 1.0F);
  EXPECT_LT(grainOf(0.001F), 0.2F);
}

TEST_P(Finishes, AMapsLostNormalsBecomeRoughness) {
  stage.showPanel(kRippled);
  stage.mode = MYR_MODE_ROUGHNESS;
  const float shown = glm::convertLinearToSRGB(stage.drawMiddle()).g;
  EXPECT_NEAR(shown * shown, kRippleSlope, 0.02F);
}

INSTANTIATE_TEST_SUITE_P(Pipelines, Finishes, testing::Values(MYR_PIPELINE_DEFERRED, MYR_PIPELINE_FORWARD));

}  // namespace
}  // namespace test::this_file
