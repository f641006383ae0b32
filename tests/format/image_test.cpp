#include <algorithm>
#include <bit>

#include "builder/images.h"
#include "format/asset_writer.h"
#include "format/image_codec.h"
#include "format/page_encoder.h"
#include "format/verify.h"
#include "support/textures.h"
#include "support/tile_images.h"

namespace test::this_file {
namespace {

using namespace myr;

Built buildWith(const Image& image, bool nearest = false) {
  const TriangleMesh square = makeMappedSquare(1, [](glm::vec2 point, glm::vec2) { return point; });
  return Built(sourceOf(square, {.base_color_map = {.present = true, .nearest = nearest}}, {&image, 1}));
}

TEST(ImageTiles, HoldEveryLevelOfASmallImageExactly) {
  for (const glm::uvec2 size : {glm::uvec2(1), {128, 4}, {1, 256}, {129, 257}, {300, 200}, {16'384, 3}}) {
    const Image image = makeNoise(size);
    const Built built = buildWith(image);
    const format::Asset asset = built.inside();
    const std::vector<Image> expected = makeMipChain(image);
    for (std::uint32_t level = 0; level < expected.size(); ++level) {
      ASSERT_TRUE(asset.imageReader(0).readLevel(level).texels == expected[level].texels) << size.x << " " << level;
    }
    EXPECT_TRUE(expected.front().texels == image.texels);
    EXPECT_EQ(asset.images().at(0).size, size);
  }
}

TEST(ImageTiles, LoseLittleOfAPhotographAndNothingOfAPaletteOrPixelArt) {
  const Image stone = makeStone({400, 300});
  const Built lossy = buildWith(stone);
  EXPECT_GT(colorPsnr(stone, lossy.inside().imageReader(0).readLevel(0)), 38.0);
  EXPECT_LT(lossy.inside().imageBytes(), stone.texels.size());

  const Image palette = paintImage({400, 300}, [](glm::uvec2 at) { return glm::ivec4(at / 50U * 30U, 7, 255); });
  EXPECT_TRUE(buildWith(palette).inside().imageReader(0).readLevel(0).texels == palette.texels);
  EXPECT_TRUE(buildWith(stone, true).inside().imageReader(0).readLevel(0).texels == stone.texels);
}

TEST(ImageTiles, RepeatTheirNeighboursAndWrapRound) {
  for (const glm::uvec2 size : {glm::uvec2(3, 1), {128, 129}, {261, 70}}) {
    const Image image = makeNoise(size);
    for (const format::TileKey& tile : format::listTiles(size)) {
      if (tile.level > 0) break;
      const format::TileSpan span(size, tile.place);
      const Image padded{.size = span.paddedSize(),
                         .texels = format::padTile(span, format::cutTile(image, tile.place).texels)};
      const glm::uvec2 filtered = span.own + (2 * layout::kTileBorder);
      for (std::uint32_t i = 0; i < filtered.x * filtered.y; ++i) {
        const glm::uvec2 at(i % filtered.x, i / filtered.x);
        const glm::uvec2 source = ((tile.place * layout::kTileSide) + at + (layout::kTileBorder * (size - 1U))) % size;
        ASSERT_EQ(texelAt(padded, at), texelAt(image, source));
      }
    }
  }
}

// The bytes follow from docs/format.md.
TEST(ImagePages, DecodeAsSpecified) {
  const format::ImagePiece piece{.size = {2, 2}};
  const format::Residuals residuals{.planes = {1, 0, 0, 0, 10, 5, 2, 0, 9, 255, 0, 1, 255, 0, 0, 0}, .less_green = 1};
  const std::vector<glm::u8vec4> expected{{11, 10, 9, 255}, {16, 15, 8, 255}, {13, 12, 9, 255}, {16, 15, 9, 255}};
  EXPECT_EQ(format::decodeImagePage(residuals, {&piece, 1}), expected);
}

TEST(ImageTiles, ShowAnyFlippedBit) {
  const Built built = buildWith(makeNoise({256, 2}));
  const std::string bytes = readBytes(built.path);
  const std::size_t first_image_byte = bytes.size() - built.inside().imageBytes();
  for (std::size_t at = 0; at < bytes.size(); at += 7) {
    std::string changed = bytes;
    changed[at] = static_cast<char>(static_cast<unsigned char>(changed[at]) ^ (1U << (at % 8)));
    const std::string path = built.folder.write("changed.myr", changed);
    ASSERT_TRUE(mentions(errorOf([&] { format::verifyAsset(format::Asset(path)); }),
                         {"changed.myr", at < first_image_byte ? "" : "image 0, level"}))
        << at;
  }
}

TEST(ImageTables, AreCheckedBeyondTheirChecksums) {
  const Folder folder;
  const auto errorAfter = [&](const std::function<void(format::BuiltImage&, Map&)>& damage) {
    const std::vector<Image> levels = makeMipChain(makeNoise({4, 4}));
    format::BuiltImage image = builder::packImage("", levels, std::nullopt);
    SceneDescription scene{.materials = {Material{.maps = {Map{.image = 0}}}}};
    damage(image, scene.materials[0].maps[kBaseColorMap]);
    format::writeAsset(folder / "a.myr", {}, {&image, 1}, scene);
    return errorOf([&] { format::verifyAsset(format::Asset(folder / "a.myr")); });
  };
  EXPECT_EQ(errorAfter([](auto&, auto&) {}), "");
  EXPECT_TRUE(mentions(errorAfter([](auto& image, auto&) { image.size.x = 0; }), {"image 0", "0 by 4"}));
  EXPECT_TRUE(mentions(errorAfter([](auto& image, auto&) { image.size.x = 1U << 31U; }), {"image 0", "texels"}));
  EXPECT_TRUE(mentions(errorAfter([](auto& image, auto&) { image.size.x = 5; }), {"image 0, level 0"}));
  EXPECT_TRUE(mentions(errorAfter([](auto& image, auto&) { image.size.x = 256; }), {"IPAG", "too short"}));
  EXPECT_TRUE(mentions(errorAfter([](auto& image, auto&) { image.tiles[0].pop_back(); }), {"image 0, level 0"}));
  EXPECT_TRUE(mentions(errorAfter([](auto& image, auto&) { image.kind = ImageKind::kData; }), {"image of colour"}));
  for (const format::TileForm form : {format::TileForm::kGrey, format::TileForm{4}})
    EXPECT_TRUE(mentions(errorAfter([&](auto& image, auto&) { image.forms[0] = form; }), {"image 0", "form"}));
  EXPECT_TRUE(mentions(errorAfter([](auto&, auto& map) { map.image = 1; }), {"base colour map", "does not exist"}));
  EXPECT_TRUE(mentions(errorAfter([](auto&, auto& map) { map.transform[2].y = NAN; }), {"not finite"}));
  EXPECT_TRUE(mentions(errorAfter([](auto&, auto& map) { map.uv_set = kMaxUvSets; }), {"UVs"}));
}

TEST(Page, MarksClustersThatHaveCutouts) {
  const std::vector<Material> materials{{}, {.alpha_mode = AlphaMode::kMask}, {.alpha_mode = AlphaMode::kBlend}};
  for (std::uint32_t second = 0; second < materials.size(); ++second) {
    format::Cluster cluster{.triangles = {{0, 1, 2}, {3, 4, 5}}};
    for (int i = 0; i < 6; ++i)
      cluster.vertices.push_back({.position = glm::vec3(glm::ivec3(i)), .material = i < 3 ? 0 : second});
    const std::vector<std::uint32_t> words = format::encodePage({&cluster, 1}, layout::kAttributeNormal, materials);
    std::array<std::uint32_t, layout::kSlotWords> record{};
    std::copy_n(words.begin(), record.size(), record.begin());
    EXPECT_EQ(layout::hasCutouts(std::bit_cast<layout::Cluster>(record)), second != 0);
  }
}

TEST(Tangents, AreKeptWithinADegreeAndAHalf) {
  Random random(1);
  for (int trial = 0; trial < 20'000; ++trial) {
    const glm::vec3 normal = glm::normalize(randomPoint(random) * glm::dvec3(1.0, 1.0, trial % 3));
    const glm::vec4 tangent(glm::normalize(glm::cross(normal, glm::vec3(randomPoint(random)))),
                            trial % 2 == 0 ? 1 : -1);
    const glm::i8vec2 stored = format::quantizeNormal(normal);
    const glm::vec4 back = format::dequantizeTangent(format::quantizeTangent(tangent, stored), stored);
    ASSERT_LT(glm::distance(back, tangent), glm::radians(1.5F));
  }
}

}  // namespace
}  // namespace test::this_file
