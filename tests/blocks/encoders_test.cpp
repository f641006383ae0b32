#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "core/error.h"
#include "core/file.h"
#include "support/tile_images.h"

namespace test::this_file {
namespace {

using namespace myr;
using blocks::BlockFormat;

struct BlockPromises {
  const char* name;
  BlockFormat format;
  double photograph_db;
  double normal_degrees;
  int flat_miss;  ///< ETC2 has no way to come nearer to some colours.
};

class BlockEncoders : public testing::TestWithParam<BlockPromises> {
 protected:
  static Image through(const Image& image) { return throughBlocks(GetParam().format, image); }
};

INSTANTIATE_TEST_SUITE_P(Formats, BlockEncoders,
                         testing::Values(BlockPromises{"bc7", BlockFormat::kBc7, 45.0, 1.5, 0},
                                         BlockPromises{"astc", BlockFormat::kAstc, 43.0, 1.5, 0},
                                         BlockPromises{"etc2", BlockFormat::kEtc2, 35.0, 5.0, 2}),
                         [](const auto& format) { return format.param.name; });

/// Each block is what `paint` makes of four colours at random, and of the place within the block.
template <typename Paint>
Image paintBlocks(const Paint& paint) {
  const Image colors = makeStatic({128, 32});
  return paintImage({128, 128}, [&](glm::uvec2 at) {
    const auto color = [&](std::uint32_t i) { return glm::ivec4(texelAt(colors, {(at.x & ~3U) + i, at.y / 4})); };
    return paint(std::array{color(0), color(1), color(2), color(3)}, glm::ivec2(at % 4U));
  });
}

int greatestMiss(const Image& source, const Image& shown, int channel) {
  int greatest = 0;
  for (std::size_t i = 0; i < source.texels.size(); ++i) {
    greatest = std::max(greatest, std::abs(source.texels[i][channel] - shown.texels[i][channel]));
  }
  return greatest;
}

TEST_P(BlockEncoders, KeepPhotographsAndNormals) {
  const Image stone = makeStone({144, 96});
  EXPECT_GT(colorPsnr(stone, through(stone)), GetParam().photograph_db);
  const Image bumps = makeBumps({96, 144});
  EXPECT_LT(meanNormalError(bumps, through(bumps)), GetParam().normal_degrees);
}

TEST_P(BlockEncoders, KeepFlatBlocks) {
  const Image flat = paintBlocks([](const auto& colors, glm::ivec2) { return colors[0]; });
  const Image shown = through(flat);
  for (int c = 0; c < 3; ++c) EXPECT_LE(greatestMiss(flat, shown, c), GetParam().flat_miss);
  EXPECT_EQ(greatestMiss(flat, shown, 3), 0);
  const Image greys = paintImage({1024, 4}, [](glm::uvec2 at) { return glm::uvec4(at.x / 4); });
  EXPECT_TRUE(through(greys).texels == greys.texels);
}

TEST_P(BlockEncoders, KeepClearAndOpaqueExact) {
  const Image noise = makeStatic({128, 128});
  for (const glm::ivec2 range :
       {glm::ivec2(0, 0), {255, 255}, {-2, 3}, {253, 258}, {-90, 140}, {100, 300}, {-200, 455}}) {
    const Image image = paintImage(noise.size, [&](glm::uvec2 at) {
      const glm::ivec4 texel(texelAt(noise, at));
      return glm::ivec4(glm::ivec3(texel) >> static_cast<int>(at.y / 16),
                        range.x + (texel.a * (range.y - range.x) / 255));
    });
    const Image shown = through(image);
    for (std::size_t i = 0; i < image.texels.size(); ++i) {
      const int alpha = image.texels[i].a;
      ASSERT_LE(std::abs(shown.texels[i].a - alpha), alpha % 255 == 0 ? 0 : 4 + ((range.y - range.x) / 3)) << range.x;
    }
  }
}

TEST_P(BlockEncoders, KeepAMasksCoverage) {
  const Image leaves = makeLeaves({144, 144});
  const auto covered = [](const Image& image) {
    return static_cast<double>(std::ranges::count_if(image.texels, [](glm::u8vec4 texel) { return texel.a > 127; }));
  };
  EXPECT_NEAR(covered(through(leaves)) / covered(leaves), 1.0, 0.005);
}

TEST_P(BlockEncoders, KeepSoftAlpha) {
  const Image glass = paintBlocks([](const auto& colors, glm::ivec2 at) {
    return 30 + (colors[0] / 2) + (glm::ivec4(at.x, at.x, at.x, at.y) * (colors[1] / 16));
  });
  const Image shown = through(glass);
  EXPECT_LE(greatestMiss(glass, shown, 3), 8);
  EXPECT_GT(colorPsnr(glass, shown), 38.0);
}

// No single line, and no single hue, comes near these.
TEST_P(BlockEncoders, CutBlocksAlongEdges) {
  for (const glm::ivec2 normal : {glm::ivec2(1, 0), {0, 1}, {1, 1}}) {
    const Image edges = paintBlocks([&](const auto& colors, glm::ivec2 at) {
      const bool beyond = (at.x * normal.x) + (at.y * normal.y) >= 2 * (normal.x + normal.y);
      return glm::ivec4((glm::ivec3(colors[beyond ? 1 : 0]) * 3 / 4) + ((at.x + at.y) % 2 == 0 ? 0 : 50), 255);
    });
    EXPECT_GT(colorPsnr(edges, through(edges)), 30.0) << normal.x << normal.y;
  }
}

TEST_P(BlockEncoders, EncodeABlockAlikeWhereverItIs) {
  const Image image = makeLeaves({32, 8});
  const auto rest = [](const Image& whole) {
    return paintImage({20, 4}, [&](glm::uvec2 at) { return texelAt(whole, at + glm::uvec2(12, 4)); });
  };
  EXPECT_TRUE(through(rest(image)).texels == rest(through(image)).texels);
}

// Eight even places leave a texel at most half a step from its own, and least squares may move that as far again.
TEST(Bc4Encoder, KeepsEachTexelWithinAStepOfItsBlocksRange) {
  const Image noise = makeStatic({64, 64});
  for (const int range : {0, 1, 7, 40, 255}) {
    const Image image = paintImage(noise.size, [&](glm::uvec2 at) {
      const int least = texelAt(noise, at / 4U).g * (255 - range) / 255;
      return glm::ivec4(glm::ivec3(least + (texelAt(noise, at).r * (range + 1) / 256)), 255);
    });
    EXPECT_LE(greatestMiss(image, throughBlocks(BlockFormat::kBc4, image), 0), (range + 6) / 7) << range;
  }
}

TEST_P(BlockEncoders, RefuseWrongSizes) {
  const Image image = makeStone({8, 8});
  Bytes blocks(64);
  EXPECT_THROW(blocks::encodeBlocks(GetParam().format, image.texels, {6, 8}, blocks), Error);
  EXPECT_THROW(blocks::encodeBlocks(GetParam().format, image.texels, {8, 12}, blocks), Error);
  EXPECT_THROW(blocks::encodeBlocks(GetParam().format, image.texels, {8, 8}, std::span(blocks).first(48)), Error);
  EXPECT_THROW(blocks::encodeBlocks(BlockFormat::kNone, image.texels, {8, 8}, blocks), Error);
}

}  // namespace
}  // namespace test::this_file
