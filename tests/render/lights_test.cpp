// Punctual lights and environments, against closed formulas.
#include <numbers>

#include "support/light_stage.h"

namespace test::this_file {
namespace {

constexpr float kPi = std::numbers::pi_v<float>;

/// On a white, matt panel that faces +Z, as KHR_lights_punctual writes it.
float lightFrom(const MyrLight& light, const glm::vec3& position, const glm::vec3& direction, const glm::vec2& place) {
  if (light.kind == MYR_LIGHT_DIRECTIONAL) return light.intensity * std::max(-direction.z, 0.0F) / kPi;
  const glm::vec3 way = glm::vec3(place, 0.0F) - position;
  const float distance = glm::length(way);
  float share = light.range > 0.0F ? std::clamp(1.0F - std::pow(distance / light.range, 4.0F), 0.0F, 1.0F) : 1.0F;
  if (light.kind == MYR_LIGHT_SPOT) {
    const float outer = std::cos(light.outer_cone_angle);
    const float inside = (glm::dot(way / distance, direction) - outer) / (std::cos(light.inner_cone_angle) - outer);
    share *= std::pow(std::clamp(inside, 0.0F, 1.0F), 2.0F);
  }
  return light.intensity * share * std::max(-way.z, 0.0F) / (kPi * distance * distance * distance);
}

class Lights : public GpuTest, public testing::WithParamInterface<MyrPipeline> {
 protected:
  LightStage stage{device, GetParam(), [](Model& model) {
                     model.addMaterial(chalk());
                     model.addMaterial(whiteWith(1.0F, 0.0F));
                     model.addMaterial(whiteWith(1.0F, 0.5F));
                   }};
};

TEST_P(Lights, AThousandAddUpFarFromTheOrigin) {
  stage.origin = {3.0e6, -2.0e6, 1.0e6};
  stage.showPanel(0);
  Random random(1);
  std::vector<float> wanted(std::size_t{LightStage::kSide} * LightStage::kSide);
  std::vector<MyrLightId> ids;
  for (std::uint32_t i = 0; i < 1000; ++i) {
    const MyrLight light{.kind = i < 3 ? static_cast<MyrLightKind>(i) : static_cast<MyrLightKind>(1 + (i % 2)),
                         .color = {1.0F, 0.5F, 0.0F},
                         .intensity = random.between(0.1F, 0.4F),
                         .range = i < 3 ? 0.0F : random.between(0.2F, 0.8F),
                         .inner_cone_angle = random.between(0.0F, 0.3F),
                         .outer_cone_angle = random.between(0.5F, 1.5F)};
    const glm::vec3 position = (randomPoint(random) * glm::dvec3(3.0, 3.0, 0.2)) + glm::dvec3(0.0, 0.0, 0.35);
    const glm::vec3 direction = glm::normalize(randomPoint(random) - glm::dvec3(0.0, 0.0, 1.1));
    ids.push_back(stage.addLight(light, position, direction));
    if (i % 5 == 4) app::call(myrRemoveLight, stage.renderer(), ids.back());
    for (std::size_t pixel = 0; pixel < wanted.size() && i % 5 != 4; ++pixel)
      wanted[pixel] += lightFrom(light, position, direction, LightStage::placeOf(pixel));
  }
  const std::vector<glm::vec4> light = stage.draw();
  for (std::size_t pixel = 0; pixel < wanted.size(); ++pixel) {
    ASSERT_LT(glm::distance(glm::vec3(light[pixel]), wanted[pixel] * glm::vec3(1.0F, 0.5F, 0.0F)),
              0.01F * wanted[pixel])
        << "pixel " << pixel;
  }

  for (std::size_t i = 1; i < ids.size(); ++i) {
    if (i % 5 != 4) app::call(myrRemoveLight, stage.renderer(), ids[i]);
  }
  MyrLight lamp{.struct_size = sizeof lamp, .kind = MYR_LIGHT_DIRECTIONAL, .color = {1, 1, 1}, .intensity = kPi};
  app::call(myrSetLight, stage.renderer(), ids[0], &lamp, nullptr);
  EXPECT_NEAR(stage.drawMiddle().b, 1.0F, 0.002F);
  EXPECT_EQ(myrSetLight(stage.renderer(), ids[1], &lamp, nullptr, nullptr), MYR_ERROR_STALE_ID);
  for (const float intensity :
       {-1.0F, std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity()}) {
    lamp.intensity = intensity;
    EXPECT_EQ(myrAddLight(stage.renderer(), &lamp, nullptr, nullptr, nullptr), MYR_ERROR_INVALID_ARGUMENT);
  }
}

TEST_P(Lights, OneBrightTexelOfAnEnvironmentShinesAsASunDoes) {
  constexpr glm::uvec2 kSize{600, 300};
  constexpr glm::uvec2 kSun{400, 110};
  constexpr float kBrightness = 30000.0F;
  stage.setEnvironment(kSize, [&](glm::uvec2 texel) {
    if (texel == kSun) return glm::vec3(kBrightness);
    constexpr std::array kSpoilt{-5.0F, std::numeric_limits<float>::quiet_NaN(),
                                 std::numeric_limits<float>::infinity()};
    return glm::vec3(texel.y == 150 ? kSpoilt[texel.x % 3] : 0.0F);
  });
  constexpr float kTurn = -0.8F;
  stage.lighting.environment_rotation = kTurn;
  const glm::vec2 angles =
      (kPi * (glm::vec2(kSun) + 0.5F) / static_cast<float>(kSize.y)) - glm::vec2(kPi + kTurn, 0.0F);
  const glm::vec3 sun(std::sin(angles.y) * std::cos(angles.x), std::cos(angles.y),
                      std::sin(angles.y) * std::sin(angles.x));
  const float strength = kBrightness * std::sin(angles.y) * kPi / static_cast<float>(kSize.y * kSize.y);

  stage.showBall(0);
  const std::vector<glm::vec4> matt = stage.draw();
  stage.showBall(1);
  const std::vector<glm::vec4> mirror = stage.draw();
  stage.showBall(2);
  const std::vector<glm::vec4> rough = stage.draw();
  glm::vec3 brightest(0.0F);  // its place, and its light
  glm::vec2 sums(0.0F);
  for (std::size_t i = 0; i < matt.size(); ++i) {
    const glm::vec2 place = LightStage::placeOf(i);
    ASSERT_TRUE(mirror[i].r >= 0.0F && rough[i].r >= 0.0F && rough[i].r < 20.0F * strength) << "pixel " << i;
    if (glm::length(place) > 0.9F) continue;
    const glm::vec3 normal(place, std::sqrt(1.0F - glm::dot(place, place)));
    EXPECT_NEAR(matt[i].g, strength * std::max(glm::dot(normal, sun), 0.0F), 0.05F * strength) << "pixel " << i;
    if (mirror[i].g > brightest.z) brightest = {place, mirror[i].g};
    sums += glm::vec2(mirror[i].g, rough[i].g);
  }
  EXPECT_LT(glm::distance(glm::vec2(brightest), glm::vec2(glm::normalize(sun + glm::vec3(0.0F, 0.0F, 1.0F)))), 0.06F);
  // A mirror ball spreads all that falls on it evenly. No pixel's centre need meet the sun's image for that to hold.
  const float whole = strength * kPi / 4.0F * LightStage::kSide * LightStage::kSide / 4.0F;
  EXPECT_NEAR(sums.x, whole, 0.3F * whole);
  EXPECT_NEAR(sums.y, whole, 0.3F * whole);

  app::call(myrDestroyEnvironment, stage.renderer(), stage.lighting.environment);
  EXPECT_EQ(myrDestroyEnvironment(stage.renderer(), stage.lighting.environment, nullptr), MYR_ERROR_STALE_ID);
}

INSTANTIATE_TEST_SUITE_P(Pipelines, Lights, testing::Values(MYR_PIPELINE_DEFERRED, MYR_PIPELINE_FORWARD));

}  // namespace
}  // namespace test::this_file
