#include "core/image.h"

#include "support/textures.h"

namespace test::this_file {
namespace {

using namespace myr;

TEST(MipChain, KeepsTheShapeDownToOneTexel) {
  const std::vector<Image> levels = makeMipChain(makeNoise({100, 21}));
  ASSERT_EQ(levels.size(), 7U);
  for (std::uint32_t level = 0; level < levels.size(); ++level) {
    EXPECT_EQ(levels[level].size, glm::max(glm::uvec2(100, 21) >> level, 1U));
    EXPECT_EQ(levels[level].texels.size(), texelCount(levels[level].size));
  }
  EXPECT_EQ(makeMipChain(makeNoise({kMaxImageSide, 1})).front().size, glm::uvec2(kMaxImageSide, 1));
}

TEST(MipChain, AveragesColourAsLightAndDataAsNumbers) {
  Image image{.size = {2, 1}, .texels = {{0, 0, 0, 0}, {255, 255, 0, 200}}};
  EXPECT_EQ(makeMipChain(image).back().texels.front(), glm::u8vec4(188, 188, 0, 100));
  image.kind = ImageKind::kData;
  EXPECT_EQ(makeMipChain(image).back().texels.front(), glm::u8vec4(128, 128, 0, 100));
}

TEST(MipChain, KeepsEveryPlainColour) {
  for (const ImageKind kind : {ImageKind::kColor, ImageKind::kData}) {
    for (int byte = 0; byte < 256; ++byte) {
      const glm::u8vec4 texel(static_cast<std::uint8_t>(byte));
      for (const Image& level : makeMipChain({.size = {7, 5}, .kind = kind, .texels = std::vector(35, texel)})) {
        ASSERT_EQ(level.texels, std::vector(level.texels.size(), texel)) << byte;
      }
    }
  }
}

TEST(MipChain, EndsInTheMean) {
  const Image image = makeNoise({512, 256}, ImageKind::kData);
  glm::dvec4 mean(0.0);
  for (const glm::u8vec4 texel : image.texels) mean += glm::dvec4(texel) / (512.0 * 256.0);
  const glm::dvec4 last = makeMipChain(image).back().texels.front();
  for (int channel = 0; channel < 4; ++channel) EXPECT_NEAR(last[channel], mean[channel], 1.0);
}

TEST(Resample, KeepsARampInPlace) {
  Image ramp{.size = {50, 1}, .kind = ImageKind::kData};
  for (int x = 0; x < 50; ++x) ramp.texels.emplace_back(5 * x, 0, 0, 0);
  for (const std::uint32_t width : {32U, 64U}) {
    const Image result = resample(ramp, {width, 1});
    for (std::uint32_t x = 1; x + 1 < width; ++x) {
      EXPECT_NEAR(result.texels[x].r, 5.0 * (((x + 0.5) * 50.0 / width) - 0.5), 1.0);
    }
  }
}

}  // namespace
}  // namespace test::this_file
