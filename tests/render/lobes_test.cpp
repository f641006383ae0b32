// Each lobe of a material, in a white furnace and against closed formulas.
#include <numbers>

#include "support/light_stage.h"

namespace test::this_file {
namespace {

constexpr float kPi = std::numbers::pi_v<float>;

std::vector<MyrMaterial> makeWhiteMaterials(float roughness) {
  return {whiteWith(0.0F, roughness),
          whiteWith(1.0F, roughness),
          whiteWith(0.5F, 1.0F),
          whiteWith(0.0F, roughness,
                    [](MyrLobes& lobes) {
                      lobes.ior = 3.0F;
                      lobes.specular = 0.7F;
                    }),
          whiteWith(0.0F, roughness,
                    [&](MyrLobes& lobes) {
                      lobes.clearcoat = 1.0F;
                      lobes.clearcoat_roughness = roughness;
                    }),
          whiteWith(0.0F, roughness,
                    [&](MyrLobes& lobes) {
                      std::ranges::fill(lobes.sheen_color, 1.0F);
                      lobes.sheen_roughness = roughness;
                    }),
          whiteWith(1.0F, roughness, [](MyrLobes& lobes) { lobes.anisotropy = 0.7F; }),
          whiteWith(1.0F, roughness, [](MyrLobes& lobes) { lobes.iridescence = 1.0F; })};
}

class Lobes : public GpuTest, public testing::WithParamInterface<MyrPipeline> {
 protected:
  LightStage stageOf(const std::vector<MyrMaterial>& materials) {
    return {device, GetParam(), [&](Model& model) {
              for (const MyrMaterial& material : materials) model.addMaterial(material);
            }};
  }
};

// An environment's sum is read from fits. Hundreds of lights integrate the lobes themselves.
TEST_P(Lobes, NeitherLoseNorGainInAWhiteFurnace) {
  std::vector<MyrMaterial> materials = makeWhiteMaterials(0.55F);
  const auto rough = static_cast<std::uint32_t>(materials.size());
  std::ranges::copy(makeWhiteMaterials(0.1F), std::back_inserter(materials));
  LightStage stage = stageOf(materials);
  const auto expectWhite = [&](std::uint32_t count, float radius, float tolerance) {
    for (std::uint32_t material = 0; material < count; ++material) {
      stage.showBall(material);
      const std::vector<glm::vec4> light = stage.draw();
      float worst = 0.0F;
      for (std::size_t i = 0; i < light.size(); ++i) {
        const float off = glm::distance(glm::vec3(light[i]), glm::vec3(1.0F)) / std::numbers::sqrt3_v<float>;
        if (glm::length(LightStage::placeOf(i)) < radius && !(off <= worst)) worst = off;
      }
      EXPECT_LT(worst, tolerance) << "material " << material;
    }
  };

  std::vector<MyrLightId> lights;
  constexpr int kLights = 600;
  for (int i = 0; i < kLights; ++i) {
    const double height = 1.0 - (((2.0 * i) + 1.0) / kLights);
    const double turn = 2.0 * std::numbers::pi * i / std::numbers::phi;
    const glm::dvec2 level = std::sqrt(1.0 - (height * height)) * glm::dvec2(std::cos(turn), std::sin(turn));
    lights.push_back(
        stage.addLight({.kind = MYR_LIGHT_DIRECTIONAL, .color = {1, 1, 1}, .intensity = 4.0F * kPi / kLights}, {},
                       {level.x, height, level.y}));
  }
  expectWhite(rough, 0.9F, 0.06F);
  for (const MyrLightId light : lights) app::call(myrRemoveLight, stage.renderer(), light);
  stage.setEnvironment({4, 2}, [](glm::uvec2) { return glm::vec3(1.0F); });
  expectWhite(2 * rough, 2.0F, 0.01F);
}

TEST_P(Lobes, ReflectWhatTheirFormulasSay) {
  const auto blackWith = [](float roughness, const std::function<void(MyrLobes&)>& change) {
    MyrMaterial material = whiteWith(0.0F, roughness, change);
    std::fill_n(material.base_color, 3, 0.0F);
    return material;
  };
  const float matched = std::sqrt(1.5F);
  LightStage stage(device, GetParam(), [&](Model& model) {
    const std::uint32_t half =
        model.addImage({4, 4}, MYR_IMAGE_DATA, [](glm::uvec2) { return glm::u8vec4(128, 0, 0, 255); });
    model.addMaterial(blackWith(0.0F, [](MyrLobes& lobes) {
      lobes.ior = 2.0F;
      lobes.specular_color[2] = 0.5F;
    }));
    model.addMaterial(blackWith(1.0F, [&](MyrLobes& lobes) {
      lobes.specular = 0.0F;
      lobes.clearcoat = 1.0F;
      lobes.clearcoat_map = {.present = true, .image = half};
    }));
    for (const float waves : {0.25F, 0.5F}) {
      model.addMaterial(blackWith(0.0F, [&](MyrLobes& lobes) {
        lobes.iridescence = 1.0F;
        lobes.film_ior = matched;
        lobes.film_thickness[1] = waves * 550.0F / matched;
      }));
    }
    model.addMaterial(whiteWith(1.0F, 0.3F, [](MyrLobes& lobes) {
      lobes.anisotropy = 0.5F;
      lobes.anisotropy_rotation = kPi / 4.0F;
    }));
  });
  const auto lightOf = [&](std::uint32_t material) {
    stage.showPanel(material);
    return stage.drawMiddle();
  };
  for (float* color : {stage.lighting.zenith_color, stage.lighting.horizon_color, stage.lighting.ground_color})
    std::fill_n(color, 3, 1.0F);
  EXPECT_NEAR(lightOf(0).r, 1.0F / 9.0F, 0.003F);
  EXPECT_NEAR(lightOf(0).b, 1.0F / 18.0F, 0.003F);
  EXPECT_NEAR(lightOf(1).g, 0.02F, 0.002F);
  // A film of a quarter of a wave is how lenses are coated. One of half a wave might as well not be there.
  EXPECT_LT(lightOf(2).g, 0.002F);
  EXPECT_NEAR(lightOf(3).g, 0.04F, 0.004F);

  // The tangent is +X, and the bitangent +Y. Halfway vectors that tilt alike differ only by the distribution.
  const auto glintFrom = [&](float x, float y) {
    stage.lighting = {.struct_size = sizeof(MyrLighting), .sun_direction = {x, y, 4.0F}, .sun_color = {1, 1, 1}};
    return lightOf(4).g;
  };
  const float tilt = std::atan(std::numbers::sqrt2_v<float> / 4.0F) / 2.0F;
  const auto densityFor = [&](float alpha) {
    return std::pow(std::pow(std::sin(tilt) / alpha, 2.0F) + std::pow(std::cos(tilt), 2.0F), -2.0F);
  };
  const float wanted = densityFor(glm::mix(0.09F, 1.0F, 0.25F)) / densityFor(0.09F);
  EXPECT_NEAR(glintFrom(1.0F, 1.0F) / glintFrom(1.0F, -1.0F), wanted, 0.05F * wanted);
}

INSTANTIATE_TEST_SUITE_P(Pipelines, Lobes, testing::Values(MYR_PIPELINE_DEFERRED, MYR_PIPELINE_FORWARD));

}  // namespace
}  // namespace test::this_file
