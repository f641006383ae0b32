// Digests are of what the transcoder of Basis Universal makes of the same bytes, as RGBA32.
#include <bit>
#include <cstring>
#include <random>
#include <utility>

#include "format/compression.h"
#include "import/fbx_text.h"
#include "import/image_files.h"
#include "import/image_seeds.h"
#include "import/imported.h"
#include "import/ktx2_files.h"
#include "support/textures.h"

namespace test::this_file {
namespace {

using namespace myr;
using Texels = std::vector<glm::u8vec4>;

Image readKtx2(const std::string& bytes) {
  keepAsImageSeed(bytes);
  return import::decodeImage(std::as_bytes(std::span(bytes)));
}

Texels ktx2Texels(const Ktx2File& file) { return readKtx2(file.bytes()).texels; }

std::string ktx2Error(const Ktx2File& file) {
  return errorOf([&] { ktx2Texels(file); });
}

std::uint32_t digestOfTexels(const Image& image) {
  std::uint32_t digest = 0;
  for (const glm::u8vec4 texel : image.texels) {
    for (int channel = 0; channel < 4; ++channel) digest = (31 * digest) + texel[channel];
  }
  return digest;
}

Ktx2File underZstd(Ktx2File file) {
  const Bytes stored = format::compress(std::as_bytes(std::span(file.level)));
  file.scheme = 2;
  file.inflated = std::exchange(file.level, "").size();
  app::appendBytes(file.level, stored);
  return file;
}

/// From Python's zlib: four texels of (1, 2, 3, 4).
Ktx2File ktx2UnderZlib() {
  return {.format = 37,
          .size = {2, 2},
          .scheme = 3,
          .level = std::string("\x78\x9C\x63\x64\x62\x66\x61\x44\xC2\x00\x01\x50\x00\x29", 14),
          .inflated = 16};
}

Ktx2File uastcOf(glm::uvec2 size, std::size_t channel, std::initializer_list<PackedBits> blocks) {
  Ktx2File file{.model = Ktx2File::kUastc, .channels = {channel}, .size = size};
  for (const PackedBits& block : blocks) file.level += block.bytes() + std::string(16 - block.bytes().size(), '\0');
  return file;
}

PackedBits solidUastc(glm::uvec4 color) {
  return PackedBits().put(5, {0x17}).put(8, {color.r, color.g, color.b, color.a});
}

/// Endpoint 0 is (255, 0, 132), or white if `grey`, give or take 2 and 8; endpoint 1 is a grey of 82, give or take 9
/// and
/// 29. Selector 0 runs from dark to light in each row, and selector 1 is all light. The history has two places.
/// A prediction has 9 bits, a step of the endpoint 1, a selector 3, and the length of a run 6.
Ktx2File etc1sOf(glm::uvec2 size, std::vector<std::size_t> channels, const PackedBits& first,
                 const PackedBits& second = {}, bool grey = false) {
  PackedBits endpoints;
  endpoints.putTable(32, 5).putTable(32, 5).putTable(32, 5).putTable(8, 3).put(1, {grey ? 1U : 0U});
  if (grey) {
    endpoints.putCodes(3, {0}).putCodes(5, {15}).putCodes(3, {2}).putCodes(5, {11});
  } else {
    endpoints.putCodes(3, {0}).putCodes(5, {15, 16, 0}).putCodes(3, {2}).putCodes(5, {11, 10, 26});
  }
  const std::string colors = endpoints.bytes();
  const std::string selectors = PackedBits().put(3, {4}).put(32, {0xE4E4E4E4, 0xFFFFFFFF}).bytes();
  const std::string tables =
      PackedBits().putTable(257, 9).putTable(2, 1).putTable(5, 3).putTable(64, 6).put(13, {2}).bytes();
  const std::size_t split = first.bytes().size();
  return {.model = Ktx2File::kEtc1s,
          .channels = std::move(channels),
          .size = size,
          .scheme = 1,
          .global_data = packedWords({0x20002, colors.size(), selectors.size(), tables.size(), 0}) +
                         packedWords({0, 0, split, split, second.bytes().size()}) + colors + selectors + tables,
          .level = first.bytes() + second.bytes()};
}

/// Starts a slice with the predictions of its first 2 by 2 blocks, and the step and selector of the first.
PackedBits etc1sStart(std::uint32_t predictions, std::uint32_t endpoint, std::uint32_t selector) {
  return PackedBits().putCodes(9, {predictions}).putCodes(1, {endpoint}).putCodes(3, {selector});
}

TEST(Ktx2, ReadsPlainTexelsAndBc) {
  EXPECT_EQ(ktx2Texels({.format = 9, .level = "\7"}), (Texels{{7, 7, 7, 255}}));
  EXPECT_EQ(ktx2Texels({.format = 16, .level = "\xCC\x80"}), (Texels{{204, 128, 229, 255}})) << "0.6, 0 and 0.8";
  EXPECT_EQ(ktx2Texels({.format = 22, .srgb = true, .level = "\7\5"}), (Texels{{7, 7, 7, 5}}));
  EXPECT_EQ(ktx2Texels({.format = 29, .size = {1, 2}, .level = "\1\2\3\4\5\6"}),
            (Texels{{1, 2, 3, 255}, {4, 5, 6, 255}}))
      << "rows have no padding";
  EXPECT_EQ(ktx2Texels({.format = 43, .size = {1, 0}, .layers = 1, .level = "\1\2\3\4"}), (Texels{{1, 2, 3, 4}}));
  EXPECT_EQ(ktx2Texels({.format = 30, .level = "\3\2\1"}), (Texels{{1, 2, 3, 255}}));
  EXPECT_EQ(ktx2Texels({.format = 50, .level = "\3\2\1\4"}), (Texels{{1, 2, 3, 4}}));
  EXPECT_EQ(ktx2Texels({.format = 91, .level = "\1\1\2\2\3\3\4\4"}), (Texels{{1, 2, 3, 4}}));
  EXPECT_EQ(ktx2Texels({.format = 37, .premultiplied = true, .level = "\x11\x22\x33\x33"}),
            (Texels{{85, 170, 255, 51}}));

  const std::string blue_and_clear = packedWords({0xF800001F, 0b11'00});
  EXPECT_EQ(ktx2Texels({.format = 133, .size = {2, 1}, .level = blue_and_clear}),
            (Texels{{0, 0, 255, 255}, {0, 0, 0, 0}}));
  EXPECT_EQ(ktx2Texels({.format = 131, .size = {2, 1}, .level = blue_and_clear}),
            (Texels{{0, 0, 255, 255}, {0, 0, 0, 255}}));
  EXPECT_EQ(ktx2Texels({.format = 135, .level = packedWords({2, 0, 0xF800, 0})}), (Texels{{255, 0, 0, 34}}));
  EXPECT_EQ(ktx2Texels({.format = 138, .level = packedWords({70, 0, 0xF800, 0})}), (Texels{{255, 0, 0, 70}}));
  EXPECT_EQ(ktx2Texels({.format = 139, .level = packedWords({70, 0})}), (Texels{{70, 70, 70, 255}}));
  EXPECT_EQ(ktx2Texels({.format = 140, .level = packedWords({127, 0})}), (Texels{{255, 255, 255, 255}}));
  EXPECT_EQ(ktx2Texels({.format = 141, .level = packedWords({204, 0, 128, 0})}), (Texels{{204, 128, 229, 255}}));
  EXPECT_EQ(ktx2Texels({.format = 142, .level = packedWords({0x81, 0, 0, 0})}), (Texels{{0, 128, 128, 255}}));
  const std::string bc7 = PackedBits().put(7, {0x40, 1, 0, 2, 0, 3, 0, 4, 0}).put(13, {0, 0, 0, 0, 0}).bytes();
  EXPECT_EQ(ktx2Texels({.format = 145, .level = bc7}), (Texels{{2, 4, 6, 8}}));
}

TEST(Ktx2, ReadsZstdAndZlib) {
  EXPECT_EQ(ktx2Texels(underZstd(uastcOf({3, 3}, 3, {solidUastc({1, 2, 3, 4})}))), Texels(9, {1, 2, 3, 4}));
  EXPECT_EQ(ktx2Texels(ktx2UnderZlib()), Texels(4, {1, 2, 3, 4}));
}

TEST(Ktx2, ReadsSwizzlesAndOrientations) {
  const auto swizzled = [](std::uint32_t format, const std::string& texel, const std::string& swizzle) {
    return ktx2Texels({.format = format, .metadata = {{"KTXglFormat", "x"}, {"KTXswizzle", swizzle}}, .level = texel})
        .at(0);
  };
  EXPECT_EQ(swizzled(37, "\1\2\3\4", "abgr"), glm::u8vec4(4, 3, 2, 1));
  EXPECT_EQ(swizzled(37, "\1\2\3\4", "g01b"), glm::u8vec4(2, 0, 255, 3));
  EXPECT_EQ(swizzled(9, "\7", "000r"), glm::u8vec4(0, 0, 0, 7));
  EXPECT_EQ(swizzled(9, "\7", "agbr"), glm::u8vec4(255, 0, 0, 7)) << "channels that it lacks";
  EXPECT_EQ(swizzled(16, "\7\5", "rrrg"), glm::u8vec4(7, 7, 7, 5));
  EXPECT_EQ(swizzled(16, "\xCC\x80", "rg01"), glm::u8vec4(204, 128, 229, 255)) << "still a normal";

  const auto oriented = [](const std::string& orientation) {
    const Ktx2File file{.format = 9, .size = {2, 2}, .metadata = {{"KTXorientation", orientation}}, .level = "abcd"};
    std::string greys;
    for (const glm::u8vec4 texel : ktx2Texels(file)) greys.push_back(static_cast<char>(texel.g));
    return greys;
  };
  EXPECT_EQ(oriented("rd"), "abcd");
  EXPECT_EQ(oriented("ru"), "cdab");
  EXPECT_EQ(oriented("ld"), "badc");
  EXPECT_EQ(oriented("S=l,T=u"), "dcba");
}

TEST(Ktx2, ReadsUastcBlocksAsTheSpecificationHasThem) {
  // Mode 1 has endpoints of 8 bits, and weights of 0, 21, 43 and 64.
  const PackedBits ramp =
      PackedBits().put(6, {0x35}).put(15, {0}).put(8, {0, 255, 255, 0, 9, 9}).put(1, {0}).put(2, {1, 2, 3});
  EXPECT_EQ(ktx2Texels(uastcOf({5, 1}, 0, {ramp, solidUastc({1, 2, 3, 255})})),
            (Texels{{0, 255, 9, 255}, {84, 171, 9, 255}, {171, 84, 9, 255}, {255, 0, 9, 255}, {1, 2, 3, 255}}));
  // In mode 7, a quint of 4 with bits of 2 is 58, and one of 0 with bits of 1 is 255. Pattern 1 sets column 2 apart.
  const PackedBits split =
      PackedBits().put(5, {0x07}).put(15, {0}).put(5, {1}).put(7, {4, 0, 0, 0}).put(3, {2, 0, 0, 0, 0, 0, 0, 0, 1});
  EXPECT_EQ(ktx2Texels(uastcOf({4, 1}, 0, {split})),
            (Texels{{58, 0, 0, 255}, {58, 0, 0, 255}, {0, 255, 0, 255}, {58, 0, 0, 255}}));
  // Mode 17 has grey and alpha, each with its own weights.
  const PackedBits planes =
      PackedBits().put(6, {0x25}).put(23, {0}).put(8, {10, 20, 30, 40}).put(1, {0, 0}).put(2, {3, 0, 0, 3});
  EXPECT_EQ(ktx2Texels(uastcOf({3, 1}, 3, {planes})), (Texels{{10, 10, 10, 30}, {20, 20, 20, 30}, {10, 10, 10, 40}}));
}

TEST(Ktx2, ReadsEveryUastcModeAndPatternAsBasisUniversalDoes) {
  struct Mode {
    std::uint32_t code;
    std::uint32_t code_bits;
    std::uint32_t digest;
    std::uint32_t patterns = 1;
    std::uint32_t pattern_at = 0;
  };
  const std::vector<Mode> modes{
      {0x01, 4, 1609747856},         {0x35, 6, 2464989408},         {0x1D, 5, 1774641250, 30, 20},
      {0x03, 5, 2997958838, 11, 20}, {0x13, 5, 49380264, 30, 20},   {0x0B, 5, 3214409140},
      {0x1B, 5, 3355405966},         {0x07, 5, 2999543585, 19, 20}, {0x17, 5, 420696160},
      {0x0F, 5, 101536482, 30, 28},  {0x02, 3, 2494996142},         {0x00, 2, 3717483788},
      {0x06, 3, 3238724709},         {0x1F, 5, 913669658},          {0x0D, 5, 92756833},
      {0x05, 7, 871055467},          {0x15, 6, 3781635965, 30, 29}, {0x25, 6, 630853153},
      {0x09, 4, 3648062716}};
  std::minstd_rand random;  // NOLINT(bugprone-random-generator-seed): the transcoder was given these bytes
  for (const Mode& mode : modes) {
    Ktx2File file = uastcOf({512, 4}, 3, {});
    for (std::uint32_t i = 0; i < 128; ++i) {
      std::array<std::uint8_t, 16> block{};
      for (std::uint8_t& byte : block) byte = static_cast<std::uint8_t>(random() >> 8U);
      std::uint64_t start = 0;
      std::memcpy(&start, block.data(), sizeof start);
      start = (start >> mode.code_bits << mode.code_bits) | mode.code;
      start &= ~((std::bit_ceil(std::uint64_t{mode.patterns}) - 1) << mode.pattern_at);
      start |= std::uint64_t{i % mode.patterns} << mode.pattern_at;
      std::memcpy(block.data(), &start, sizeof start);
      app::appendBytes(file.level, block);
    }
    EXPECT_EQ(digestOfTexels(readKtx2(file.bytes())), mode.digest) << "mode " << &mode - modes.data();
  }
}

TEST(Ktx2, ReadsEveryLayoutOfUastc) {
  EXPECT_EQ(ktx2Texels(uastcOf({1, 1}, 4, {solidUastc({7, 8, 6, 255})})), (Texels{{7, 7, 7, 255}})) << "RRR";
  EXPECT_EQ(ktx2Texels(uastcOf({1, 1}, 6, {solidUastc({204, 128, 0, 255})})), (Texels{{204, 128, 229, 255}})) << "RG";
  Ktx2File rrrg = uastcOf({1, 1}, 5, {solidUastc({204, 204, 204, 128})});
  EXPECT_EQ(ktx2Texels(rrrg), (Texels{{204, 128, 229, 255}}));
  rrrg.srgb = true;
  EXPECT_EQ(ktx2Texels(rrrg), (Texels{{204, 204, 204, 128}}));
}

TEST(Ktx2, ReadsEveryLayoutOfEtc1s) {
  const PackedBits color = etc1sStart(0b11'11, 0, 0).putCodes(1, {1}).putCodes(3, {1});
  const PackedBits alpha = etc1sStart(0b00'11, 1, 0).putCodes(3, {3});
  EXPECT_EQ(
      ktx2Texels(etc1sOf({5, 1}, {0}, color)),
      (Texels{{247, 0, 124, 255}, {253, 0, 130, 255}, {255, 2, 134, 255}, {255, 8, 140, 255}, {111, 111, 111, 255}}));
  EXPECT_EQ(ktx2Texels(etc1sOf({5, 1}, {0, 15}, color, alpha)),
            (Texels{{247, 0, 124, 53}, {253, 0, 130, 73}, {255, 2, 134, 91}, {255, 8, 140, 111}, {111, 111, 111, 53}}));
  EXPECT_EQ(ktx2Texels(etc1sOf({2, 1}, {3}, color, {}, true)), (Texels{{247, 247, 247, 255}, {253, 253, 253, 255}}));
  Ktx2File two = etc1sOf({1, 1}, {3, 4}, etc1sStart(3, 1, 1), alpha, true);
  EXPECT_EQ(ktx2Texels(two), (Texels{{111, 53, 230, 255}})) << "a normal of -0.13, -0.58 and 0.80";
  two.srgb = true;
  EXPECT_EQ(ktx2Texels(two), (Texels{{111, 111, 111, 53}}));
}

TEST(Ktx2, ReadsLongRunsOfEtc1s) {
  // Of 200 blocks, the second moves the first's selector to the front of the history. A run of 3 + 195 selectors starts
  // at the third, and one of 3 + 95 predictions at the fifth.
  PackedBits slice = etc1sStart(0b00'11, 1, 1).putCodes(3, {3});
  slice.putCodes(9, {0})
      .putCodes(3, {4})
      .putCodes(6, {63})
      .put(8, {128 + (195 % 128), 195 / 128})
      .putCodes(9, {256})
      .put(5, {16 + (95 % 16), 95 / 16});
  EXPECT_EQ(ktx2Texels(etc1sOf({800, 3}, {0}, slice)), Texels(2400, {111, 111, 111, 255}));
}

TEST(Ktx2, SaysWhatItDoesNotRead) {
  EXPECT_TRUE(mentions(ktx2Error({.format = 9, .faces = 6}), {"KTX2", "cube map"}));
  EXPECT_TRUE(mentions(ktx2Error({.format = 9, .depth = 2}), {"volume"}));
  EXPECT_TRUE(mentions(ktx2Error({.format = 9, .layers = 30}), {"video", "30"}));
  for (const std::uint32_t format : {97U, 143U, 1'000'066'000U})
    EXPECT_TRUE(mentions(ktx2Error({.format = format}), {"HDR"}));
  EXPECT_TRUE(mentions(ktx2Error({.model = 168, .scheme = 4}), {"HDR"}));
  EXPECT_TRUE(mentions(ktx2Error({.format = 157}), {"157", "ASTC"}));
  EXPECT_TRUE(mentions(ktx2Error({.format = 9, .scheme = 65536}), {"supercompression", "65536"}));
  EXPECT_TRUE(mentions(ktx2Error({.format = 9, .size = {60'000, 9}}), {"60000 by 9", "16384"}));
  EXPECT_TRUE(mentions(errorOf([] { readKtx2("\xABKTX 11\xBB\r\n\x1A\n"); }), {"KTX 1"}));
}

TEST(Ktx2, SaysWhatIsCorrupt) {
  EXPECT_TRUE(mentions(ktx2Error({.format = 37, .level = "abc"}), {"3 bytes", "take 4"}));
  EXPECT_TRUE(mentions(ktx2Error({.format = 9, .scheme = 1}), {"BasisLZ"}));
  EXPECT_TRUE(mentions(ktx2Error({.format = 9, .scheme = 2, .level = "abc", .inflated = 1}), {"zstd"}));
  EXPECT_TRUE(mentions(ktx2Error({.format = 9, .scheme = 3, .level = "abc", .inflated = 1}), {"zlib"}));
  EXPECT_TRUE(mentions(ktx2Error({.format = 9, .metadata = {{"KTXswizzle", "xyzw"}}, .level = "a"}), {"xyzw"}));
  EXPECT_TRUE(mentions(ktx2Error({.format = 9, .metadata = {{"KTXorientation", "up"}}, .level = "a"}), {"\"up\""}));
  EXPECT_TRUE(mentions(ktx2Error(uastcOf({1, 1}, 0, {PackedBits().put(7, {0x45})})), {"UASTC", "mode"}));
  EXPECT_TRUE(mentions(ktx2Error(uastcOf({1, 1}, 0, {PackedBits().put(20, {0x07}).put(5, {19})})), {"pattern"}));
  for (const std::uint32_t prediction : {0U, 1U, 2U}) {
    EXPECT_TRUE(mentions(ktx2Error(etc1sOf({1, 1}, {0}, etc1sStart(prediction, 0, 0))), {"outside the image"}));
  }
  EXPECT_TRUE(mentions(ktx2Error(etc1sOf({1, 1}, {0}, etc1sStart(3, 0, 7))), {"no table"}));
  EXPECT_TRUE(mentions(ktx2Error(etc1sOf({99, 1}, {0}, etc1sStart(3, 0, 0))), {"ends too soon"}));
}

TEST(Ktx2, AsksOnceBeforeItTakesMemory) {
  const auto sizesAsked = [](const Ktx2File& file, bool refuses) {
    const std::string bytes = file.bytes();
    std::vector<glm::uvec2> sizes;
    const std::string error = errorOf([&] {
      import::decodeImage(std::as_bytes(std::span(bytes)), [&](glm::uvec2 size) {
        sizes.push_back(size);
        if (refuses) throw std::length_error("refused");
      });
    });
    EXPECT_EQ(error, refuses ? "refused" : "");
    return sizes;
  };
  const glm::uvec2 huge(16384);
  EXPECT_EQ(sizesAsked({.format = 91, .size = huge, .scheme = 2, .inflated = 8 * texelCount(huge)}, true),
            std::vector{huge});
  EXPECT_EQ(sizesAsked(etc1sOf(huge, {0}, {}), true), std::vector{huge});
  EXPECT_EQ(sizesAsked(ktx2UnderZlib(), false), std::vector{glm::uvec2(2)});
}

TEST(Ktx2, NoticesTruncationAndSurvivesAnyByte) {
  Ktx2File uastc = underZstd(uastcOf({5, 3}, 5, {solidUastc({1, 2, 3, 4}), solidUastc({5, 6, 7, 8})}));
  uastc.metadata = {{"KTXorientation", "ru"}, {"KTXswizzle", "rrrg"}};
  const PackedBits slice = etc1sStart(0b11'11, 0, 0).putCodes(1, {1}).putCodes(3, {3});
  for (const std::string& file :
       {uastc.bytes(), ktx2UnderZlib().bytes(), etc1sOf({5, 3}, {0, 15}, slice, slice).bytes()}) {
    for (std::size_t at = 0; at < file.size(); ++at) {
      EXPECT_NE(errorOf([&] { readKtx2(file.substr(0, at)); }), "") << at;
      std::string changed = file;
      changed[at] = static_cast<char>(static_cast<unsigned char>(changed[at]) ^ (1U << (at % 8)));
      errorOf([&] {
        const Image image = readKtx2(changed);
        EXPECT_EQ(image.texels.size(), texelCount(image.size));
      });
    }
  }
}

class Ktx2Models : public Import {
 protected:
  Ktx2Models() {
    folder.write("map.ktx2", uastcOf({1, 1}, 0, {solidUastc({1, 2, 3, 255})}).bytes());
    folder.write("sky.ktx2", Ktx2File{.format = 9, .faces = 6}.bytes());
    folder.write("map.png", makePng({{4, 5, 6, 255}}));
  }

  /// Images 0 to 2 are map.ktx2, sky.ktx2 and map.png.
  Source loadTexture(std::string_view texture, std::string_view required = "") {
    return load("a.gltf",
                formatted(R"({{"asset": {{"version": "2.0"}}, "extensionsRequired": [{}], "textures": [{{{}}}],
        "buffers": [{{"uri": "data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA", "byteLength": 36}}],
        "bufferViews": [{{"buffer": 0, "byteLength": 36, "byteStride": 12}}],
        "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}},
                      {{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC2"}}],
        "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0, "TEXCOORD_0": 1}}, "material": 0}}]}}],
        "materials": [{{"pbrMetallicRoughness": {{"baseColorTexture": {{"index": 0}}}}}}],
        "images": [{{"uri": "map.ktx2"}}, {{"uri": "sky.ktx2"}}, {{"uri": "map.png"}}]}})",
                          required, texture));
  }

  static glm::u8vec4 colorOf(const Source& source) {
    const Material& material = source.scene.materials.at(source.meshes.at(0).materials.at(0));
    return source.images.at(material.maps[kBaseColorMap].image).image.texels.at(0);
  }
};

TEST_F(Ktx2Models, GltfTakesTheExtensionOrElseItsFallback) {
  EXPECT_EQ(colorOf(loadTexture(R"("extensions": {"KHR_texture_basisu": {"source": 0}})", R"("KHR_texture_basisu")")),
            glm::u8vec4(1, 2, 3, 255));
  EXPECT_EQ(warnings, "");
  EXPECT_EQ(colorOf(loadTexture(R"("source": 2, "extensions": {"KHR_texture_basisu": {"source": 0}})")),
            glm::u8vec4(1, 2, 3, 255));
  EXPECT_EQ(colorOf(loadTexture(R"("source": 2, "extensions": {"KHR_texture_basisu": {"source": 1}})")),
            glm::u8vec4(4, 5, 6, 255));
  EXPECT_TRUE(mentions(warnings, {"a.gltf", "sky.ktx2", "cube map"}));
}

TEST_F(Ktx2Models, AnMtlOrAnFbxMayNameOne) {
  folder.write("a.mtl", "newmtl m\nmap_Kd map.ktx2\nmap_Ke sky.ktx2\n");
  EXPECT_EQ(colorOf(load("a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n")),
            glm::u8vec4(1, 2, 3, 255));
  EXPECT_TRUE(mentions(warnings, {"sky.ktx2", "cube map"}));

  FbxText file;
  file.add({.type = "Texture",
            .owner = file.add({.type = "Material", .owner = file.addTriangle()}),
            .property = "DiffuseColor",
            .records = R"(RelativeFilename: "map.ktx2")"});
  EXPECT_EQ(colorOf(load("a.fbx", file.text())), glm::u8vec4(1, 2, 3, 255));
}

class Ktx2Samples : public SharedModels {
 protected:
  static std::size_t wordAt(const std::string& file, std::size_t offset) {
    std::uint32_t word = 0;
    std::memcpy(&word, file.substr(offset, sizeof word).data(), sizeof word);
    return word;
  }

  /// A file of ETC1S in which a smaller level stands in for the first, and the larger ones are cut off.
  static std::string fromLevel(std::string file, std::size_t level) {
    const std::size_t descs = wordAt(file, 64) + 20;
    file.replace(20, 8, packedWords({wordAt(file, 20) >> level, wordAt(file, 24) >> level}));
    file.replace(80, 24, file.substr(80 + (24 * level), 24));
    file.replace(descs, 20, file.substr(descs + (20 * level), 20));
    return file.substr(0, wordAt(file, 80) + wordAt(file, 88));
  }
};

TEST_F(Ktx2Samples, ReadEtc1sAsBasisUniversalDoes) {
  const std::string opaque = readBytes(pathOf("formats/ktx2/etc1s.ktx2"));
  const std::string with_alpha = readBytes(pathOf("formats/ktx2/alpha.ktx2"));
  EXPECT_EQ(digestOfTexels(readKtx2(opaque)), 1660188458U);
  EXPECT_EQ(digestOfTexels(readKtx2(with_alpha)), 926164771U);
  EXPECT_EQ(digestOfTexels(readKtx2(fromLevel(opaque, 2))), 2252760768U);
  EXPECT_EQ(digestOfTexels(readKtx2(fromLevel(with_alpha, 4))), 1056603000U);
}

TEST_F(Ktx2Samples, ReadUastcAsBasisUniversalDoes) {
  const std::string lamp = pathOf("formats/gltf/AnisotropyBarnLamp-KTX2/AnisotropyBarnLamp");
  const Source source = import::importModel(lamp + ".gltf", {});
  const auto imageOf = [&](MapRole role) -> const Image& {
    return source.images.at(source.scene.materials.at(0).maps[role].image).image;
  };
  EXPECT_EQ(digestOfTexels(imageOf(kBaseColorMap)), 1166518067U);
  EXPECT_EQ(digestOfTexels(imageOf(kNormalMap)), 932683884U);
  EXPECT_EQ(digestOfTexels(imageOf(kMetallicRoughnessMap)), 1178275528U);

  // The middle row of its blocks, without zstd.
  const std::string file = readBytes(lamp + "_basecolor.ktx2");
  std::string blocks(wordAt(file, 96), '\0');
  format::decompress(std::as_bytes(std::span(file)).subspan(wordAt(file, 80)),
                     std::as_writable_bytes(std::span(blocks)));
  Ktx2File row = uastcOf({2048, 4}, 0, {});
  row.level = blocks.substr(blocks.size() / 2, texelCount(row.size));
  const std::span whole(imageOf(kBaseColorMap).texels);
  EXPECT_TRUE(std::ranges::equal(ktx2Texels(row), whole.subspan(whole.size() / 2, texelCount(row.size))));
}

}  // namespace
}  // namespace test::this_file
