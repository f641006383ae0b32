#include "format/tile_codec.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>
#include <random>

#include "core/error.h"
#include "format/compression.h"
#include "format/tile_dct.h"
#include "support/tile_images.h"

namespace test::this_file {
namespace {

using namespace myr;

constexpr format::TileQuality kUsualTileQuality{.color_step = 8.0F, .alpha_step = 4.0F};

Image throughTileCodec(const Image& tile, const format::TileQuality& quality) {
  return {.size = tile.size, .texels = format::decodeTile(format::encodeTile(tile, quality), tile.size)};
}

Image cropTile(const Image& image, glm::uvec2 first, glm::uvec2 size) {
  return paintImage(size, [&](glm::uvec2 at) { return texelAt(image, first + at); });
}

TEST(TileCodec, LosesNothingByDefault) {
  for (const glm::uvec2 size : {glm::uvec2(1), {1, 144}, {144, 1}, {7, 9}, {144, 144}}) {
    for (const Image& tile : {makeStatic(size), makeLeaves(size)}) {
      EXPECT_TRUE(throughTileCodec(tile, {}).texels == tile.texels);
    }
  }
}

// Rounding to a step leaves an error of step / sqrt(12), and the dead zone somewhat more.
TEST(TileCodec, LosesWhatItsStepSays) {
  for (const glm::uvec2 size : {glm::uvec2(1), {1, 144}, {144, 3}, {37, 21}, {144, 144}}) {
    for (const Image& tile : {makeStatic(size), makeStone(size)}) {
      for (const float step : {1.0F, 4.0F, 16.0F, 63.0F}) {
        const double expected = 10.0 * std::log10(255.0 * 255.0 / ((step * step / 6.0) + 0.3));
        EXPECT_GT(colorPsnr(tile, throughTileCodec(tile, {.color_step = step})), expected) << size.x << " at " << step;
      }
    }
  }
}

TEST(TileCodec, HasRoomForTheGreatestCoefficients) {
  for (const std::uint32_t period : {1U, 4U, 7U}) {
    std::mt19937 random(period);
    const Image tile = paintImage({64, 64}, [&](glm::uvec2 at) {
      const auto grain = static_cast<int>(random() % 8);
      return glm::ivec4(glm::ivec3((at.x / period) % 2 == 0 ? grain : 255 - grain), 255);
    });
    EXPECT_GT(colorPsnr(tile, throughTileCodec(tile, {.color_step = 1.0F})), 50.0);
    EXPECT_GT(colorPsnr(tile, throughTileCodec(tile, {.color_step = 8.0F})), 38.0);
  }
}

TEST(TileCodec, SpendsLessOnCoarserStepsAndNothingOnConstantChannels) {
  const Image stone = makeStone({144, 144});
  const std::size_t usual = format::encodeTile(stone, kUsualTileQuality).size();
  EXPECT_LT(usual, format::encodeTile(stone, {}).size() * 2 / 3);
  EXPECT_LT(format::encodeTile(stone, {.color_step = 16.0F}).size(), usual);

  const Image grey =
      paintImage(stone.size, [&](glm::uvec2 at) { return glm::ivec4(glm::ivec3(texelAt(stone, at).r), 255); });
  const Image red = paintImage(stone.size, [&](glm::uvec2 at) { return glm::ivec4(texelAt(stone, at).r, 0, 200, 77); });
  const format::TileQuality along_red{.color_step = 8.0F / std::numbers::sqrt3_v<float>, .color_axes = glm::mat3(1.0F)};
  EXPECT_LT(format::encodeTile(red, along_red).size(), format::encodeTile(grey, kUsualTileQuality).size() * 21 / 20);
  for (const glm::u8vec4 texel : throughTileCodec(red, along_red).texels)
    ASSERT_EQ(texel, glm::u8vec4(texel.r, 0, 200, 77));
}

TEST(TileCodec, KeepsFlatArtExact) {
  const Image flat = paintImage({144, 144}, [](glm::uvec2) { return glm::ivec4(1, 2, 3, 255); });
  EXPECT_EQ(format::encodeTile(flat, kUsualTileQuality).size(), 5U);
  const Image checks = paintImage({144, 144}, [](glm::uvec2 at) {
    return ((at.x / 13) + (at.y / 11)) % 2 == 0 ? glm::ivec4(250, 30, 0, 255) : glm::ivec4(0, 90, 201, 255);
  });
  for (const Image& tile : {flat, checks}) EXPECT_TRUE(throughTileCodec(tile, kUsualTileQuality).texels == tile.texels);
}

TEST(TileCodec, KeepsABlockOfOneColourAmongOthers) {
  const Image stone = makeStone({64, 64});
  const Image tile = paintImage(stone.size, [&](glm::uvec2 at) {
    return at.y / 8 == 3 ? glm::u8vec4(at.x / 8, 128, 255, 255) : texelAt(stone, at);
  });
  const Image shown = throughTileCodec(tile, {.color_step = 30.0F});
  EXPECT_FALSE(shown.texels == tile.texels);
  EXPECT_TRUE(cropTile(shown, {0, 24}, {64, 8}).texels == cropTile(tile, {0, 24}, {64, 8}).texels);
}

TEST(TileCodec, DecodesSharedBlocksAlike) {
  const Image image = makeLeaves({272, 144});
  const Image left = throughTileCodec(cropTile(image, {0, 0}, {144, 144}), kUsualTileQuality);
  const Image right = throughTileCodec(cropTile(image, {128, 0}, {144, 144}), kUsualTileQuality);
  EXPECT_TRUE(cropTile(left, {128, 0}, {16, 144}).texels == cropTile(right, {0, 0}, {16, 144}).texels);
}

TEST(TileCodec, KeepsAlphaOnItsSideOfAHalf) {
  for (const Image& tile : {makeLeaves({75, 70}), makeStatic({40, 40})}) {
    for (const float step : {0.0F, 2.0F, 7.0F, 300.0F}) {
      const Image shown = throughTileCodec(tile, {.color_step = 8.0F, .alpha_step = step});
      for (std::size_t i = 0; i < tile.texels.size(); ++i) {
        const int alpha = tile.texels[i].a;
        ASSERT_EQ(shown.texels[i].a > 127, alpha > 127);
        ASSERT_LE(std::abs(shown.texels[i].a - alpha), alpha % 255 == 0 ? 0.0F : std::ceil(step / 2.0F));
      }
    }
  }
}

TEST(TileCodec, InvertsTheDctAsItsFormulaDoes) {
  const Image noise = makeStatic({8, 8});
  format::DctPlanes planes;
  planes[0].last_diagonal = format::kLastDiagonal;
  for (std::size_t i = 1; i < 64; ++i) planes[0].levels[i] = static_cast<std::int16_t>((noise.texels[i].r % 21) - 10);
  const format::DctTexels texels = format::inverseDct(planes, glm::u8vec4(128), {.step = 20, .axes = {{{96, 0, 0}}}});
  const auto basis = [](std::size_t frequency, std::size_t x) {
    return std::cos(static_cast<double>(((2 * x) + 1) * frequency) * std::numbers::pi / 16.0) /
           std::sqrt(frequency == 0 ? 8.0 : 4.0);
  };
  for (std::size_t t = 0; t < 64; ++t) {
    double sum = 0.0;
    for (std::size_t i = 0; i < 64; ++i) sum += planes[0].levels[i] * basis(i % 8, t % 8) * basis(i / 8, t / 8);
    EXPECT_NEAR(texels[t].r, 128.0 + (5.0 * 0.75 * sum), 0.7);
  }
}

// Stored tiles must decode alike for good, on every machine. The checksum is of what docs/tile_codec.md makes of these.
TEST(TileCodec, DecodesAsSpecified) {
  const std::vector<std::uint8_t> stored{
      2,   48,  73,  73,  73,  90,  0,   166, 204, 104, 204, 33,  0,   59,  0,   136, 122, 239, 1,   148, 95,
      22,  141, 105, 7,   254, 76,  195, 190, 21,  62,  1,   250, 2,   165, 69,  235, 101, 202, 129, 75,  142,
      138, 45,  234, 110, 198, 132, 148, 185, 218, 92,  64,  115, 167, 28,  254, 120, 255, 93,  179, 187, 211,
      215, 158, 70,  118, 144, 173, 247, 156, 97,  237, 190, 189, 110, 208, 252, 178, 72,  172, 95,  118, 240,
      219, 168, 103, 209, 146, 84,  89,  55,  92,  151, 144, 31,  250, 111, 57,  79,  77,  135, 91,  89,  203,
      79,  126, 153, 234, 66,  4,   210, 34,  150, 214, 192, 108, 128, 5,   222, 214, 218, 234, 82,  23,  175,
      69,  227, 3,   133, 20,  227, 222, 121, 203, 116, 187, 71,  0,   0,   0,   16,  248, 0,   128, 27,  56,
      33,  6,   0,   0,   0,   192, 6,   0,   179, 13,  240, 2,   128, 194, 18,  164, 0,   165, 167, 16,  76,
      178, 170, 25,  2,   12,  246, 75,  222, 195, 7,   118, 87,  132, 216, 220, 253, 197, 240, 165, 222, 47,
      128, 80,  60,  240, 138, 245, 243, 175, 34,  30,  78,  197, 170, 57,  177, 64,  8,   17,  2};
  const std::vector<glm::u8vec4> texels = format::decodeTile(std::as_bytes(std::span(stored)), {19, 11});
  EXPECT_EQ(format::checksum(std::as_bytes(std::span(texels))), 0xF362569CE2B5122BU);
}

bool isRefusedTile(ByteSpan stored, glm::uvec2 size) {
  try {
    EXPECT_EQ(format::decodeTile(stored, size).size(), texelCount(size));
    return false;
  } catch (const Error& error) {
    EXPECT_EQ(error.code(), ErrorCode::kBadData);
    return true;
  }
}

TEST(TileCodec, RefusesTilesThatAreCutShortOrRunOn) {
  const Image tile = makeLeaves({24, 17});
  for (Bytes stored : {format::encodeTile(tile, kUsualTileQuality), format::encodeTile(tile, {}),
                       format::encodeTile(makeStone({1, 1}), {})}) {
    for (std::size_t size = 0; size < stored.size(); ++size)
      ASSERT_TRUE(isRefusedTile(ByteSpan(stored).first(size), tile.size));
    EXPECT_TRUE(isRefusedTile(stored, {0, 17}));
    EXPECT_TRUE(isRefusedTile(stored, {24, 145}));
    stored.emplace_back();
    EXPECT_TRUE(isRefusedTile(stored, tile.size));
  }
}

TEST(TileCodec, SurvivesDamage) {
  const Image tile = makeLeaves({40, 33});
  const Bytes stored = format::encodeTile(tile, kUsualTileQuality);
  std::mt19937 random(tile.size.x);
  int refused = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    Bytes damaged = stored;
    damaged[random() % damaged.size()] ^= static_cast<std::byte>(1 + (random() % 255));
    refused += isRefusedTile(damaged, tile.size) ? 1 : 0;
  }
  EXPECT_GT(refused, 500);
}

TEST(TileCodec, RefusesWhatItCannotEncode) {
  EXPECT_THROW(format::encodeTile(makeStone({145, 8}), {}), Error);
  EXPECT_THROW(format::encodeTile(Image{.size = {2, 2}}, {}), Error);
  EXPECT_THROW(format::encodeTile(makeStone({8, 8}), {.color_step = 8.0F, .color_axes = glm::mat3(0.0F)}), Error);
}

}  // namespace
}  // namespace test::this_file
