// Blended layers and masks, against a ray through each sample of a scene of flat, unlit panes.
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include "support/gpu.h"

namespace test::this_file {
namespace {

struct Pane {
  glm::vec4 color;      ///< It is blended unless its alpha is 1.
  glm::mat4 place;      ///< Of the square from -1 to 1.
  bool halved = false;  ///< A mask cuts out its right half.
};

glm::mat4 placePane(const glm::vec3& center, float size, float turn = 0.0F, float tilt = 0.0F) {
  const glm::mat4 turned = glm::rotate(glm::translate(glm::mat4(1.0F), center), turn, {0.0F, 0.0F, 1.0F});
  return glm::scale(glm::rotate(turned, tilt, {0.0F, 1.0F, 0.0F}), glm::vec3(size));
}

Pane backWall() { return {{0.1F, 0.1F, 0.1F, 1.0F}, placePane({0.0F, 0.0F, -3.0F}, 2.0F)}; }

Model modelOfPanes(std::span<const Pane> panes) {
  Model model;
  const MyrMap left_half{
      .present = true,
      .image = model.addImage({256, 256}, MYR_IMAGE_COLOR,
                              [](glm::uvec2 texel) { return glm::u8vec4(255, 255, 255, texel.x < 128 ? 255 : 0); }),
      .wrap = {MYR_WRAP_CLAMP, MYR_WRAP_CLAMP}};
  for (const auto& [color, place, halved] : panes) {
    const MyrAlphaMode unmasked = color.a < 1.0F ? MYR_ALPHA_BLEND : MYR_ALPHA_OPAQUE;
    const std::uint32_t material = model.addMaterial({.alpha_mode = halved ? MYR_ALPHA_MASK : unmasked,
                                                      .base_color = {color.r, color.g, color.b, color.a},
                                                      .alpha_cutoff = 0.5F,
                                                      .unlit = true,
                                                      .base_color_map = halved ? left_half : MyrMap{}});
    // Unlike triangles, so that no order of theirs is that of the panes.
    model.place(model.addMesh(makePanel(1 + (material % 3), material)), place);
  }
  return model;
}

/// What frontCamera sees, with samples at these offsets from the centre of each pixel.
std::vector<glm::vec3> tracePanes(std::span<const Pane> panes, std::uint32_t side, std::span<const glm::vec2> samples) {
  std::vector<glm::mat4> inverses(panes.size());
  std::ranges::transform(panes, inverses.begin(), [](const Pane& pane) { return glm::inverse(pane.place); });
  std::vector<glm::vec3> colors;
  std::vector<std::pair<float, std::size_t>> hits;
  for (std::uint32_t i = 0; i < side * side; ++i) {
    glm::vec3 sum(0.0F);
    for (const glm::vec2& offset : samples) {
      const glm::vec2 screen =
          ((glm::vec2(glm::uvec2(i % side, i / side)) + 0.5F + offset) * (2.0F / static_cast<float>(side))) - 1.0F;
      hits.clear();
      for (std::size_t j = 0; j < panes.size(); ++j) {
        const glm::vec4 start = inverses[j] * glm::vec4(screen.x, -screen.y, 0.0F, 1.0F);
        const float z = -start.z / inverses[j][2].z;
        const glm::vec4 met = start + (inverses[j][2] * z);
        if (std::abs(met.y) < 1.0F && met.x > -1.0F && met.x < (panes[j].halved ? 0.0F : 1.0F)) hits.emplace_back(z, j);
      }
      std::ranges::sort(hits);
      glm::vec3 color(0.0F);
      for (const auto& [z, j] : hits) color = glm::mix(color, glm::vec3(panes[j].color), panes[j].color.a);
      sum += color;
    }
    colors.push_back(255.0F * glm::convertLinearToSRGB(sum / static_cast<float>(samples.size())));
  }
  return colors;
}

double shareUnlike(const app::Picture& picture, std::span<const glm::vec3> truth, float tolerance) {
  double wrong = 0.0;
  for (std::size_t i = 0; i < truth.size(); ++i)
    wrong += glm::distance(glm::vec3(picture.color[i]), truth[i]) > tolerance ? 1.0 : 0.0;
  return wrong / static_cast<double>(truth.size());
}

/// In no order, with the wall behind them.
std::vector<Pane> scatterPanes(std::uint32_t count, float most_alpha, float least_size, float most_tilt) {
  Random random(count);
  std::vector panes{backWall()};
  for (std::uint32_t i = 0; i < count; ++i) {
    const glm::vec3 center = randomPoint(random) * glm::dvec3(0.3, 0.3, 1.0);
    const glm::vec4 color(glm::round(glm::abs(randomPoint(random))), random.between(0.02F, most_alpha));
    panes.push_back({color, placePane(center, random.between(least_size, 1.2F), random.between(0.0F, 6.0F),
                                      random.between(-most_tilt, most_tilt))});
  }
  return panes;
}

constexpr std::array kCentreSample{glm::vec2(0.0F)};
constexpr std::array<glm::vec2, 4> kGridSamples{{{-0.25F, -0.25F}, {0.25F, -0.25F}, {-0.25F, 0.25F}, {0.25F, 0.25F}}};
constexpr std::array<glm::vec2, 4> kStandardSamples{
    {{-0.125F, -0.375F}, {0.375F, -0.125F}, {-0.375F, 0.125F}, {0.125F, 0.375F}}};

class Blending : public GpuTest, public testing::WithParamInterface<std::tuple<MyrPipeline, std::uint32_t>> {
 protected:
  [[nodiscard]] static app::Look look() {
    return {.pipeline = std::get<0>(GetParam()), .samples = std::get<1>(GetParam())};
  }

  /// The share of pixels that are not those of the rays, in the second frame that blends.
  double shareWrong(std::span<const Pane> panes, std::uint32_t side, float tolerance) {
    const Built built(modelOfPanes(panes));
    Studio studio(device, glm::uvec2(side), built);
    studio.renderer.setLook(look());
    studio.settled(frontCamera());
    const std::span<const glm::vec2> four = look().pipeline == MYR_PIPELINE_FORWARD ? kStandardSamples : kGridSamples;
    return shareUnlike(studio.frame(frontCamera()), tracePanes(panes, side, look().samples == 1 ? kCentreSample : four),
                       tolerance);
  }
};

INSTANTIATE_TEST_SUITE_P(Ways, Blending,
                         testing::Combine(testing::Values(MYR_PIPELINE_DEFERRED, MYR_PIPELINE_FORWARD),
                                          testing::Values(1U, 4U)));

TEST_P(Blending, ShowsARedPaneThroughSixFaintOnes) {
  std::vector panes{backWall(), Pane{{1.0F, 0.0F, 0.0F, 0.95F}, placePane({}, 1.0F)}};
  // The last three lie in one plane.
  for (const float z : {0.01F, 0.02F, 0.03F, 0.04F, 0.04F, 0.04F})
    panes.push_back({{1.0F, 1.0F, 1.0F, 0.05F}, placePane({0.0F, 0.0F, z}, 1.0F)});
  EXPECT_EQ(shareWrong(panes, 32, 3.0F), 0.0);
}

TEST_P(Blending, OrdersDozensOfPanesThatCross) {
  EXPECT_LT(shareWrong(scatterPanes(40, 0.3F, 0.3F, 0.8F), 48, 6.0F), 0.01);
}

// Millions of fragments, which is many times what the lists hold.
TEST_P(Blending, StaysCloseWhenItsListsAreFull) {
  EXPECT_LT(shareWrong(scatterPanes(100, 0.08F, 0.9F, 0.0F), look().samples == 1 ? 256 : 160, 20.0F), 0.01);
}

TEST_P(Blending, IsRightAtEachSampleOfAnEdge) {
  std::vector panes{backWall()};
  for (int i = 0; i < 9; ++i) {
    const glm::vec3 center(0.62F * glm::vec2(glm::ivec2(i % 3, i / 3) - 1), 0.0F);
    const float turn = 0.2F + (0.7F * static_cast<float>(i));
    panes.push_back({{1.0F, 1.0F, 1.0F, 1.0F}, placePane(center, 0.2F, turn), i % 2 == 1});
    // Glass behind it, through it, and in front of it.
    const glm::vec3 offset(0.06F, 0.03F, 0.5F * static_cast<float>((i % 3) - 1));
    panes.push_back({{0.0F, 0.0F, 1.0F, 0.8F}, placePane(center + offset, 0.25F, 2.0F * turn, 0.9F)});
  }
  EXPECT_LT(shareWrong(panes, 64, 6.0F), 0.005);
}

TEST_P(Blending, LightsAndShadowsTexturedLayersAsOrdinaryMeshesDo) {
  Model model;
  const MyrMap stains{.present = true, .image = model.addImage({32, 32}, MYR_IMAGE_COLOR, [](glm::uvec2 texel) {
                        return glm::u8vec4(128.0F + (127.0F * glm::sin(glm::vec4(texel, texel.x + texel.y, texel.y) *
                                                                       glm::pi<float>() / 8.0F)));
                      })};
  const std::uint32_t pane = model.addMesh(makePanel(2, model.addMaterial({.alpha_mode = MYR_ALPHA_BLEND,
                                                                           .base_color = {1, 1, 1, 0.3F},
                                                                           .roughness = 0.6F,
                                                                           .base_color_map = stains})));
  for (const Pane& one : scatterPanes(24, 1.0F, 0.5F, 0.5F)) model.place(pane, one.place);
  const std::uint32_t solid = model.addMesh(makePanel(1, model.addMaterial({0.5F, 0.5F, 0.5F}, 1.0F, 0.0F)));
  model.place(solid, placePane({0.0F, 0.0F, -3.5F}, 9.0F));
  model.place(solid, placePane({-1.6F, 1.8F, 1.8F}, 0.6F));
  const Built built(model);
  app::Look shadowed = look();
  shadowed.shadows = true;
  Studio studio(device, {64, 64}, built);
  studio.renderer.setLook(shadowed);
  const MyrCamera camera = cameraAt({0.5, 0.3, 3.0});
  EXPECT_LT(meanColorDifference(studio.settled(camera),
                                drawReference(device, {64, 64}, built.source.get(), camera, shadowed)),
            1.0);
}

using OrdinaryBlending = GpuTest;

TEST_F(OrdinaryBlending, OrdersPanesThatCrossAtEachSample) {
  const std::vector panes = scatterPanes(40, 0.3F, 0.3F, 0.8F);
  const app::Picture picture =
      drawReference(device, {48, 48}, modelOfPanes(panes).toSource().get(), frontCamera(), {.samples = 4});
  EXPECT_LT(shareUnlike(picture, tracePanes(panes, 48, kGridSamples), 4.0F), 0.005);
}

// Over 9 million fragments.
TEST_F(OrdinaryBlending, TakesBandsWhereTheLayersDoNotFit) {
  const std::vector panes = scatterPanes(100, 0.9F, 1.1F, 0.0F);
  const app::Picture picture = drawReference(device, {321, 321}, modelOfPanes(panes).toSource().get(), frontCamera());
  EXPECT_LT(shareUnlike(picture, tracePanes(panes, 321, kCentreSample), 4.0F), 0.002);
}

}  // namespace
}  // namespace test::this_file
