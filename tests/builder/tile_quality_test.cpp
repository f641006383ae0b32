#include "builder/tile_quality.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "support/tile_images.h"

namespace test::this_file {
namespace {

using namespace myr;
using builder::ImageUse;

/// What the GPU gets of an image whose sides are multiples of 128.
Image throughTilesAndBc7(const Image& image, const format::TileQuality& quality) {
  const glm::uvec2 counts = image.size / 128U;
  std::vector<Image> tiles;
  for (std::uint32_t i = 0; i < counts.x * counts.y; ++i) {
    const glm::uvec2 first = glm::uvec2(i % counts.x, i / counts.x) * 128U;
    Image tile = paintImage({128, 128}, [&](glm::uvec2 at) { return texelAt(image, first + at); });
    tile.texels = format::decodeTile(format::encodeTile(tile, quality), tile.size);
    tiles.push_back(throughBlocks(blocks::BlockFormat::kBc7, tile));
  }
  return paintImage(image.size,
                    [&](glm::uvec2 at) { return texelAt(tiles[((at.y / 128) * counts.x) + (at.x / 128)], at % 128U); });
}

TEST(TileQuality, KeepsColourAbove38Decibels) {
  // The largest has more blocks than the sample.
  for (const Image& image : {makeStone({512, 384}, 40.0F), makeStone({128, 128}, 60.0F)}) {
    const format::TileQuality quality = builder::chooseCompression(image, ImageUse::kColor, false).quality;
    EXPECT_GT(colorPsnr(image, throughTilesAndBc7(image, quality)), 38.0);
    EXPECT_GE(quality.color_step, 4.0F);
  }
}

TEST(TileQuality, KeepsSmoothImagesAbove42Decibels) {
  const Image image = makeStone({128, 128}, 1.0F);
  EXPECT_GT(
      colorPsnr(image, throughTilesAndBc7(image, builder::chooseCompression(image, ImageUse::kColor, false).quality)),
      42.0);
}

TEST(TileQuality, KeepsNormalsWithin2DegreesAndGivesRoughOnesFinerSteps) {
  float previous_step = 100.0F;
  for (const float grain : {0.02F, 0.11F}) {
    const Image image = makeBumps({128, 128}, grain);
    const format::TileQuality quality = builder::chooseCompression(image, ImageUse::kNormals, false).quality;
    EXPECT_LT(meanNormalError(image, throughTilesAndBc7(image, quality)), 2.0);
    EXPECT_LT(quality.color_step, previous_step);
    previous_step = quality.color_step;
  }
}

TEST(TileQuality, AddsLittleWhereBc7AloneLosesTooMuch) {
  const Image image = makeStatic({128, 128});
  const format::TileQuality quality = builder::chooseCompression(image, ImageUse::kData, true).quality;
  EXPECT_GT(colorPsnr(image, throughTilesAndBc7(image, quality)),
            colorPsnr(image, throughTilesAndBc7(image, {})) - 0.7);
  EXPECT_GE(quality.color_step, 8.0F);
}

TEST(TileQuality, KeepsAMasksCoverageAtAnyCutoff) {
  const Image image = makeLeaves({128, 128});
  const Image shown = throughTilesAndBc7(image, builder::chooseCompression(image, ImageUse::kColor, true).quality);
  for (const int cutoff : {25, 127, 230}) {
    const auto covered = [&](const Image& of) {
      return static_cast<double>(
          std::ranges::count_if(of.texels, [&](glm::u8vec4 texel) { return int{texel.a} > cutoff; }));
    };
    EXPECT_NEAR(covered(shown) / covered(image), 1.0, 0.01) << cutoff;
  }
}

TEST(TileQuality, FindsTheAxisThatAnImageVariesAlong) {
  const Image stone = makeStone({64, 64}, 30.0F);
  const Image image = paintImage(stone.size, [&](glm::uvec2 at) {
    const int value = texelAt(stone, at).r;
    return glm::ivec4(9, 255 - (value * 3 / 4), value, 255);
  });
  const format::TileQuality quality = builder::chooseCompression(image, ImageUse::kData, false).quality;
  EXPECT_NEAR(std::abs(glm::dot(quality.color_axes[0], glm::vec3(0.0F, -0.6F, 0.8F))), 1.0F, 1e-3F);
  EXPECT_LT(format::encodeTile(image, quality).size(),
            format::encodeTile(image, {.color_step = quality.color_step}).size() * 2 / 3);
}

TEST(TileQuality, TakesImagesOfAnyShape) {
  for (const glm::uvec2 size : {glm::uvec2(1), {1, 300}, {16384, 1}, {37, 53}}) {
    const Image image = makeStone(size, 30.0F);
    const format::TileQuality quality = builder::chooseCompression(image, ImageUse::kColor, false).quality;
    const Image tile = paintImage(glm::min(size, 128U), [&](glm::uvec2 at) { return texelAt(image, at); });
    EXPECT_GT(colorPsnr(tile, {.texels = format::decodeTile(format::encodeTile(tile, quality), tile.size)}), 38.0);
  }
}

}  // namespace
}  // namespace test::this_file
