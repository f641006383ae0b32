// What the builder's images cost, and what the GPU shows of them.
#include "builder/images.h"

#include <glm/gtc/constants.hpp>
#include <glm/trigonometric.hpp>

#include <iostream>

#include "core/formatted.h"
#include "format/tiles.h"
#include "import/import.h"
#include "support/files.h"
#include "support/tile_images.h"

namespace test::this_file {
namespace {

using namespace myr;
using format::TileForm;

format::BuiltImage buildAs(Image image, std::size_t role, AlphaMode alpha = AlphaMode::kOpaque) {
  image.kind = role == kBaseColorMap ? ImageKind::kColor : ImageKind::kData;
  Source source{.images = {{.image = std::move(image)}}, .scene = {.materials = {{.alpha_mode = alpha}}}};
  source.scene.materials[0].maps[role].image = 0;
  return builder::buildImages(source, [](auto, const auto&) {}).front();
}

/// A level as a device with BC shows it at its texels' centres. `coarser` is the same for the next.
Image showLevel(const format::BuiltImage& built, std::uint32_t level, const Image& coarser) {
  const glm::uvec2 size = levelSize(built.size, level);
  Image shown = resample(coarser, size);
  for (const format::TileKey& key : format::listTiles(built.size)) {
    const std::uint32_t number = format::tileNumber(built.size, key);
    const TileForm form = built.forms[number];
    if (key.level != level || form == TileForm::kNeedless) continue;
    const format::TileSpan span(size, key.place);
    Image tile{.size = span.paddedSize(),
               .texels = format::padTile(span, format::decodeTile(built.tiles[number], span.size))};
    if (!built.is_exact && form != TileForm::kUncompressed) {
      tile = throughBlocks(form == TileForm::kGrey ? blocks::BlockFormat::kBc4 : blocks::BlockFormat::kBc7, tile);
    }
    for (std::uint32_t i = 0; i < span.own.x * span.own.y; ++i) {
      const glm::uvec2 inside(i % span.own.x, i / span.own.x);
      const glm::uvec2 at = (key.place * layout::kTileSide) + inside;
      shown.texels[(at.y * size.x) + at.x] = texelAt(tile, inside + layout::kTileBorder);
    }
  }
  return shown;
}

Image show(const format::BuiltImage& built) {
  Image shown{.size{1}, .kind = built.kind, .texels = {built.mean}};
  for (std::uint32_t level = levelCount(built.size); level-- > 0;) shown = showLevel(built, level, shown);
  return shown;
}

/// Of the finest level.
double shareOf(const format::BuiltImage& built, TileForm form) {
  const auto finest = std::span(built.forms).first(texelCount(layout::tilesAcross(built.size)));
  return static_cast<double>(std::ranges::count(finest, form)) / static_cast<double>(finest.size());
}

TEST(BuiltImages, NeedNoTileThatACoarserLevelShowsAsWell) {
  constexpr glm::uvec2 kScratch{300, 200};
  for (const glm::uvec2 size : {glm::uvec2(640, 512), {701, 517}}) {
    const Image image = paintImage(size, [&](glm::uvec2 at) {
      const glm::vec2 wave = 100.0F * glm::sin(2.0F * glm::pi<float>() * glm::vec2(at) / glm::vec2(size));
      return glm::vec4(128.0F + wave, at == kScratch ? 90.0F : 50.0F, 255.0F);
    });
    const format::BuiltImage built = buildAs(image, kBaseColorMap);
    EXPECT_GT(shareOf(built, TileForm::kNeedless), 0.9);
    EXPECT_GT(colorPsnr(image, show(built)), 44.0);
    EXPECT_EQ(built.forms[format::tileNumber(size, {0, kScratch / 128U})], TileForm::kCompressed);
    EXPECT_EQ(shareOf(buildAs(image, kBaseColorMap, AlphaMode::kMask), TileForm::kNeedless), 0.0);
  }
  EXPECT_EQ(shareOf(buildAs(makeStone({384, 384}), kBaseColorMap), TileForm::kNeedless), 0.0);
}

TEST(BuiltImages, KeepAPaletteExactWithoutItsFlatTiles) {
  const Image image =
      paintImage({901, 640}, [](glm::uvec2 at) { return glm::uvec4(at.x / 386, at.y / 383 * 200, 7, 255); });
  const format::BuiltImage built = buildAs(image, kBaseColorMap);
  EXPECT_TRUE(built.is_exact);
  EXPECT_GT(shareOf(built, TileForm::kNeedless), 0.0);
  EXPECT_TRUE(show(built).texels == image.texels);
}

TEST(BuiltImages, TakeAFaintGreyMapForNoPalette) {
  const Image stone = makeStone({384, 256});
  Image image =
      paintImage(stone.size, [&](glm::uvec2 at) { return glm::ivec4(glm::ivec3(texelAt(stone, at).r / 4), 255); });
  const format::BuiltImage built = buildAs(image, kOcclusionMap);
  EXPECT_FALSE(built.is_exact);
  EXPECT_EQ(shareOf(built, TileForm::kGrey) + shareOf(built, TileForm::kNeedless), 1.0);
  EXPECT_GT(colorPsnr(image, show(built)), 42.0);

  image.texels.back().b = 200;
  EXPECT_EQ(shareOf(buildAs(image, kOcclusionMap), TileForm::kGrey), 0.0);
}

TEST(BuiltImages, KeepTheirQualityWhereBc7CannotAndSpareOnlyTheWorstTiles) {
  constexpr glm::uvec2 kSize{512, 250};
  const auto half = [&](const Image& left, const Image& right) {
    return paintImage(
        kSize, [&](glm::uvec2 at) { return glm::ivec4(glm::ivec3(texelAt(at.x < 256 ? left : right, at)), 255); });
  };
  const Image normals = half(makeBumps(kSize), makeBumps(kSize, 0.4F));
  const format::BuiltImage of_normals = buildAs(normals, kNormalMap);
  EXPECT_LT(meanNormalError(normals, show(of_normals)), 2.0);
  EXPECT_GT(shareOf(of_normals, TileForm::kUncompressed), 0.0);
  EXPECT_LE(shareOf(of_normals, TileForm::kUncompressed), 0.5);

  const Image colors = half(makeStone(kSize), makeStatic(kSize));
  const format::BuiltImage of_colors = buildAs(colors, kBaseColorMap);
  EXPECT_GT(colorPsnr(colors, show(of_colors)), 38.0);
  EXPECT_EQ(shareOf(of_colors, TileForm::kUncompressed), 0.5);
}

using RealImages = SharedModels;

// It prints the table of docs/textures.md.
TEST_F(RealImages, KeepTheirQualityInLittleMoreThanTheirSource) {
  for (const char* name :
       {"hard_surface/DamagedHelmet.glb", "scans/tree_stump.glb", "hard_surface/coffee_cart.glb",
        "materials/GlamVelvetSofa.glb", "hard_surface/porsche_911_draco.glb", "vegetation/fern.glb"}) {
    const Source source = import::importModel(pathOf(name), {});
    const std::vector<format::BuiltImage> images = builder::buildImages(source, [](auto, const auto&) {});
    double bytes = 0.0;
    double decibels = 99.0;
    double degrees = 0.0;
    for (std::uint32_t i = 0; i < images.size(); ++i) {
      for (const Bytes& tile : images[i].tiles)
        bytes += static_cast<double>(tile.size() + sizeof(format::ImagePageRecord));
      const auto bendsByIt = [&](const Material& material) { return material.maps[kNormalMap].image == i; };
      if (std::ranges::any_of(source.scene.materials, bendsByIt)) {
        degrees = std::max(degrees, meanNormalError(source.images[i].image, show(images[i])));
      } else {
        decibels = std::min(decibels, colorPsnr(source.images[i].image, show(images[i])));
      }
    }
    const double times = bytes / static_cast<double>(readBytes(pathOf(name)).size());
    std::cout << formatted("{}: {:.1f} MB, {:.2f} times, {:.1f} dB, {:.2f} degrees\n", name, bytes / 1e6, times,
                           decibels, degrees);
    EXPECT_LE(times, 2.5) << name;
    EXPECT_GE(decibels, 38.0) << name;
    EXPECT_LE(degrees, 2.0) << name;
  }
}

}  // namespace
}  // namespace test::this_file
