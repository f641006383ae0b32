// Tiles must filter as one ordinary texture does.
#include <numbers>

#include "support/gpu.h"

namespace test::this_file {
namespace {

constexpr glm::uvec2 kSize{192, 192};
/// Three tiles by two, of which the last are narrow. It is small enough to stay exact.
constexpr glm::uvec2 kImageSize{272, 144};

/// Waves, and a ramp that jumps where the image wraps.
glm::u8vec4 paintWaves(glm::uvec2 texel) {
  const glm::vec2 wave = 128.0F + (100.0F * glm::sin(glm::vec2(texel) * (std::numbers::pi_v<float> / 8.0F)));
  return {wave, 30 + (texel.x / 3) + (texel.y / 2), 255};
}

struct Difference {
  double mean = 0.0;
  int most = 0;
};

class Filtering : public GpuTest, public testing::WithParamInterface<MyrWrap> {
 protected:
  Difference compare(MyrMap map, const MyrCamera& camera) {
    Model model;
    map.present = true;
    map.image = model.addImage(kImageSize, MYR_IMAGE_COLOR, paintWaves);
    map.wrap[0] = map.wrap[1] = GetParam();
    const std::uint32_t material =
        model.addMaterial({.base_color = {1, 1, 1, 1}, .unlit = true, .base_color_map = map});
    model.place(model.addMesh(makePanel(1, material)), glm::dmat4(1.0));
    const app::Picture truth = drawReference(device, kSize, model.toSource().get(), camera);
    const app::Picture picture = Studio(device, kSize, Built(model)).settled(camera);
    EXPECT_GT(countDrawn(truth), kSize.x * kSize.y / 10);
    Difference difference{meanColorDifference(picture, truth)};
    for (std::size_t i = 0; i < truth.color.size(); ++i) {
      if (truth.depth[i] == 0.0F || picture.depth[i] == 0.0F) continue;
      const glm::ivec3 apart = glm::abs(glm::ivec3(picture.color[i]) - glm::ivec3(truth.color[i]));
      difference.most = std::max({difference.most, apart.r, apart.g, apart.b});
    }
    return difference;
  }
};

TEST_P(Filtering, MagnifiesAcrossTilesAndEdges) {
  // Three pixels to a texel, so that no pixel is near a texel's edge.
  constexpr glm::vec2 kShown = 64.0F / glm::vec2(kImageSize);
  for (const bool nearest : {false, true}) {
    for (const glm::vec2 first_texel : std::array{glm::vec2(100, 100), glm::vec2(240, -30)}) {
      const glm::vec2 first = first_texel / glm::vec2(kImageSize);
      const MyrMap map{.nearest = nearest, .transform = {{kShown.x, 0}, {0, kShown.y}, {first.x, first.y}}};
      EXPECT_LE(compare(map, frontCamera()).most, 2) << nearest << " " << first_texel.x;
    }
  }
}

// Anisotropic filters differ, most where an edge clamps. A tap that wrapped round would meet a jump of 70 or more.
TEST_P(Filtering, MinifiesHeadOnAndAslant) {
  const MyrMap map{.transform = {{1.9F, 0}, {0, 3.6F}, {-0.4F, -1.2F}}};
  const std::array cameras{frontCamera(), cameraAt({0.3, -1.5, 0.6})};
  for (const MyrCamera& camera : cameras) {
    const Difference difference = compare(map, camera);
    EXPECT_LT(difference.mean, 2.5);
    EXPECT_LT(difference.most, 32);
  }
}

INSTANTIATE_TEST_SUITE_P(Wraps, Filtering, testing::Values(MYR_WRAP_REPEAT, MYR_WRAP_CLAMP, MYR_WRAP_MIRROR));

}  // namespace
}  // namespace test::this_file
