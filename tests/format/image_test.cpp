#include <algorithm>
#include <bit>

#include "format/asset_writer.h"
#include "format/image_codec.h"
#include "format/page_encoder.h"
#include "format/verify.h"
#include "support/textures.h"

namespace test::this_file {
namespace {

using namespace myr;

Built buildWith(const Image& image) {
  const TriangleMesh square = makeMappedSquare(1, [](glm::vec2 point, glm::vec2) { return point; });
  return Built(sourceOf(square, {.base_color_map = {.present = true}}, {&image, 1}));
}

TEST(ImagePages, HoldEveryLevelOnceAndLoseNothing) {
  for (const glm::uvec2 size : {glm::uvec2(1), {128, 4}, {1, 256}, {1024, 512}, {8192, 64}}) {
    const Image image = makeNoise(size);
    const format::Asset asset = buildWith(image).inside();
    const std::vector<Image> expected = makeMipChain(image);
    std::vector<std::vector<glm::u8vec4>> levels(expected.size());
    const auto plan = format::planImagePages(size);
    for (std::uint32_t page = 0; page < plan.size(); ++page) {
      const std::vector<glm::u8vec4> texels = asset.readImagePage(0, page);
      ASSERT_LE(texels.size(), format::kBandTexels);
      std::span rest(texels);
      for (const format::ImagePiece& piece : plan[page]) {
        ASSERT_EQ(levels[piece.level].size(), piece.first_row * piece.size.x);
        std::ranges::copy(rest.first(texelCount(piece.size)), std::back_inserter(levels[piece.level]));
        rest = rest.subspan(texelCount(piece.size));
      }
    }
    for (std::size_t level = 0; level < levels.size(); ++level) ASSERT_TRUE(levels[level] == expected[level].texels);
    EXPECT_TRUE(levels.front() == image.texels);
    EXPECT_EQ(asset.images().at(0).mean, levels.back().at(0));
  }
}

// The bytes follow from docs/format.md.
TEST(ImagePages, DecodeAsSpecified) {
  const format::ImagePiece piece{.size = {2, 2}};
  const format::Residuals residuals{.planes = {1, 0, 0, 0, 10, 5, 2, 0, 9, 255, 0, 1, 255, 0, 0, 0}, .less_green = 1};
  const std::vector<glm::u8vec4> expected{{11, 10, 9, 255}, {16, 15, 8, 255}, {13, 12, 9, 255}, {16, 15, 9, 255}};
  EXPECT_EQ(format::decodeImagePage(residuals, {&piece, 1}), expected);
}

TEST(ImagePages, CanBeReadInTwoSteps) {
  const Built built = buildWith(makeNoise({256, 256}));
  const format::Asset asset = built.inside();
  Bytes stored;
  asset.startImageRead(0, 1, [&](ReadResult result) { stored = std::move(result).take(); });
  EXPECT_TRUE(asset.unpackImage(0, 1, stored) == asset.readImagePage(0, 1));
  EXPECT_TRUE(mentions(errorOf([&] { return asset.unpackImage(0, 0, stored); }), {"checksum"}));
}

TEST(ImagePages, ShowAnyFlippedBit) {
  const Built built = buildWith(makeNoise({256, 2}));
  const std::string bytes = readBytes(built.path);
  const std::size_t first_image_byte = bytes.size() - built.inside().imageBytes();
  for (std::size_t at = 0; at < bytes.size(); at += 7) {
    std::string changed = bytes;
    changed[at] = static_cast<char>(static_cast<unsigned char>(changed[at]) ^ (1U << (at % 8)));
    const std::string path = built.folder.write("changed.myr", changed);
    ASSERT_TRUE(mentions(errorOf([&] { format::verifyAsset(format::Asset(path)); }),
                         {"changed.myr", at < first_image_byte ? "" : "of image 0: corrupt"}))
        << at;
  }
}

TEST(ImageTables, AreCheckedBeyondTheirChecksums) {
  const Folder folder;
  const auto errorAfter = [&](const std::function<void(format::BuiltImage&, Map&)>& damage) {
    const std::vector<Image> levels = makeMipChain(makeNoise({4, 4}));
    format::BuiltImage image{
        .size{4}, .mean = levels.back().texels.front(), .pages = {{levels, format::planImagePages({4, 4}).front()}}};
    SceneDescription scene{.materials = {Material{.maps = {Map{.image = 0}}}}};
    damage(image, scene.materials[0].maps[kBaseColorMap]);
    format::writeAsset(folder / "a.myr", {}, {&image, 1}, scene);
    return errorOf([&] { format::verifyAsset(format::Asset(folder / "a.myr")); });
  };
  EXPECT_EQ(errorAfter([](auto&, auto&) {}), "");
  EXPECT_TRUE(mentions(errorAfter([](auto& image, auto&) { image.size.x = 3; }), {"image 0", "3 by 4"}));
  EXPECT_TRUE(mentions(errorAfter([](auto& image, auto&) { image.size.x = 1U << 31U; }), {"image 0", "texels"}));
  EXPECT_TRUE(mentions(errorAfter([](auto& image, auto&) { image.size.x = 8; }), {"page 0 of image 0", "size"}));
  EXPECT_TRUE(mentions(errorAfter([](auto& image, auto&) { image.size.x = 256; }), {"IPAG", "too short"}));
  EXPECT_TRUE(mentions(errorAfter([](auto& image, auto&) { image.pages[0].bytes.pop_back(); }), {"decompress"}));
  EXPECT_TRUE(mentions(errorAfter([](auto& image, auto&) { ++image.mean.r; }), {"mean"}));
  EXPECT_TRUE(mentions(errorAfter([](auto& image, auto&) { image.kind = ImageKind::kData; }), {"image of colour"}));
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
