#include <map>
#include <random>

#include "common/output_files.h"
#include "import/image_files.h"
#include "import/image_seeds.h"
#include "support/textures.h"

namespace test::this_file {
namespace {

using namespace myr;
using namespace std::string_literals;
using Texels = std::vector<glm::u8vec4>;

/// 8 by 16 texels: (200, 100, 30) above, and (20, 100, 220) below.
constexpr std::string_view kJpeg =
    "ffd8ffe000104a46494600010100000100010000ffdb00430001010101010101010101010101010101010101010101010101010101010101"
    "010101010101010101010101010101010101010101010101010101010101010101ffdb004301010101010101010101010101010101010101"
    "01010101010101010101010101010101010101010101010101010101010101010101010101010101010101010101ffc00011080010000803"
    "011100021101031101ffc4001500010100000000000000000000000000000609ffc40014100100000000000000000000000000000000ffc4"
    "00150101010000000000000000000000000000090affc40014110100000000000000000000000000000000ffda000c03010002110311003f"
    "001e17ce027fafa115efffd9";
/// Lossless, 1 by 2 texels.
constexpr std::string_view kWebp =
    "5249464628000000574542505650384c1b0000002f004000100f7001b13d26c8b60d6d3bd01ff81fec870988e87f0800";

/// From Pillow: 1 by 2 texels of RGBA, with LZW.
constexpr std::string_view kLzwTiff =
    "49492a001400000080004040300320c8324040400b0000010300010000000100000001010300010000000200000002010300040000009e00"
    "0000030103000100000005000000060103000100000002000000110104000100000008000000150103000100000004000000160103000100"
    "00000200000017010400010000000c0000001c0103000100000001000000520103000100000002000000000000000800080008000800";
/// From tifffile: 17 by 1 texels of 16-bit RGB, big-endian, in planes and tiles, with Deflate and a predictor.
constexpr std::string_view kTiledTiff =
    "4d4d002a00000008000f0100000400000001000000110101000400000001000000010102000300000003000000c201030003000000010008"
    "0000010600030000000100020000011500030000000100030000011a000500000001000000c8011b000500000001000000d0011c00030000"
    "000100020000012800030000000100010000013d000300000001000200000142000400000001000000100143000400000001000000100144"
    "000400000006000000d80145000300000006000000f000000000001000100010000000010000000100000001000000010000010000000111"
    "0000012200000131000001420000014f00110011000f0011000d000d00000000789c6360e0c20b1846c1b0060046c8012d789c5bb0203e81"
    "61148c580000fdaf0200789cfbff9f61148c600000fd2e01ff789cfbff9f819161148c580000ff2b0200789c631805231a00000200000178"
    "9c631805231a000002000001";

std::string fromHex(std::string_view digits) {
  std::string bytes;
  for (std::size_t i = 0; i < digits.size(); i += 2) {
    bytes.push_back(static_cast<char>(std::stoi(std::string(digits.substr(i, 2)), nullptr, 16)));
  }
  return bytes;
}

Image decode(const std::string& bytes) {
  keepAsImageSeed(bytes);
  return import::decodeImage(std::as_bytes(std::span(bytes)));
}

template <typename T>
std::string bytesOf(std::initializer_list<T> numbers) {
  std::string bytes;
  app::appendBytes(bytes, numbers);
  return bytes;
}

/// Of 2 by 2 texels. `palette` has entries of 24 bits, from index 5.
std::string makeTga(char kind, char bits, char flags, const std::string& texels, const std::string& palette = "") {
  return std::string{2,    static_cast<char>(palette.empty() ? 0 : 1),
                     kind, 5,
                     0,    static_cast<char>(palette.size() / 3),
                     0,    24,
                     0,    0,
                     0,    0,
                     2,    0,
                     2,    0,
                     bits, flags,
                     'i',  'd'} +
         palette + texels;
}

/// `table` is the palette, or the masks.
std::string makeBmp(glm::ivec2 size, int bits, int coding, const std::string& table, const std::string& rows) {
  return "BM" +
         bytesOf({0, 0, 54 + static_cast<int>(table.size()), 40, size.x, size.y, 1 + (bits * 65536), coding, 0, 0, 0, 0,
                  0}) +
         table + rows;
}

/// `format` is the 28 bytes that follow the size of the pixel format.
std::string makeDds(glm::uvec2 size, std::string format, const std::string& surface) {
  format.resize(28 + 20);
  return "DDS " + bytesOf({124U, 0x1007U, size.y, size.x}) + std::string(56, '\0') + bytesOf({32}) + format + surface;
}

std::string makeDxgi(glm::uvec2 size, int format, const std::string& surface) {
  return makeDds(size, bytesOf({4}) + "DX10", bytesOf({format, 3, 0, 1, 0}) + surface);
}

/// Of one strip. The tags must be in order, and come after those of the size.
std::string makeTiff(glm::u16vec2 size, std::map<std::uint16_t, std::uint16_t> tags, const std::string& strip) {
  tags.insert({{256, size.x}, {257, size.y}, {273, 8}, {279, static_cast<std::uint16_t>(strip.size())}});
  std::string bytes = "II*\0"s + bytesOf({8 + static_cast<int>(strip.size())}) + strip +
                      bytesOf({static_cast<std::uint16_t>(tags.size())});
  for (const auto& [tag, value] : tags) bytes += bytesOf<std::uint16_t>({tag, 3, 1, 0, value, 0});
  return bytes + bytesOf({0});
}

constexpr glm::u8vec4 kRed(255, 0, 0, 255);
constexpr glm::u8vec4 kGreen(0, 255, 0, 255);
constexpr glm::u8vec4 kBlue(0, 0, 255, 255);

TEST(ImageFiles, ReadEveryKindOfPngAsItsNumbersAre) {
  const auto texelsOf = [](const PngHeader& header, const std::vector<std::string>& rows) {
    return decode(makePng(header, rows)).texels;
  };
  const std::string linear = pngChunk("gAMA", "\0\x01\x86\xA0"s);
  EXPECT_EQ(texelsOf({.size = {1, 2}, .more_chunks = linear}, {"\1\2\3\4", "\5\6\7\0"s}),
            (Texels{{1, 2, 3, 4}, {5, 6, 7, 0}}));
  EXPECT_EQ(texelsOf({.depth = 16, .color_type = 2}, {"\x10\x10\x80\x80\xFF\xFF"}), (Texels{{16, 128, 255, 255}}));
  EXPECT_EQ(texelsOf({.color_type = 4}, {"\7\x09"}), (Texels{{7, 7, 7, 9}}));
  EXPECT_EQ(texelsOf({.size = {2, 1}, .depth = 1, .color_type = 0}, {"\x80"}),
            (Texels{{255, 255, 255, 255}, {0, 0, 0, 255}}));
  const std::string palette = pngChunk("PLTE", "\1\2\3\4\5\6") + pngChunk("tRNS", "\x09");
  EXPECT_EQ(texelsOf({.size = {2, 1}, .color_type = 3, .more_chunks = palette}, {"\1\0"s}),
            (Texels{{4, 5, 6, 255}, {1, 2, 3, 9}}));
}

TEST(ImageFiles, ReadJpegAndWebp) {
  const Image jpeg = decode(fromHex(kJpeg));
  ASSERT_EQ(jpeg.size, glm::uvec2(8, 16));
  EXPECT_LT(glm::distance(glm::vec4(jpeg.texels.front()), {200, 100, 30, 255}), 3.0F);
  EXPECT_LT(glm::distance(glm::vec4(jpeg.texels.back()), {20, 100, 220, 255}), 3.0F);
  EXPECT_EQ(decode(fromHex(kWebp)).texels, (Texels{{1, 2, 3, 255}, {200, 100, 50, 128}}));
}

TEST(ImageFiles, ReadEveryKindOfTga) {
  const Texels expected{kRed, kGreen, kBlue, kBlue};
  const std::string red = "\0\0\xFF"s;
  const std::string green = "\0\xFF\0"s;
  const std::string blue = "\xFF\0\0"s;
  EXPECT_EQ(decode(makeTga(2, 24, 0, blue + blue + red + green)).texels, expected) << "from the bottom";
  EXPECT_EQ(decode(makeTga(2, 24, 0x30, green + red + blue + blue)).texels, expected) << "from the top right";
  EXPECT_EQ(decode(makeTga(10, 24, 0, "\x81" + blue + "\1" + red + green)).texels, expected) << "in runs";
  EXPECT_EQ(decode(makeTga(1, 8, 0x20, "\5\6\7\7", red + green + blue)).texels, expected) << "indexed";
  EXPECT_EQ(decode(makeTga(2, 16, 0x20, bytesOf<std::uint16_t>({0x7C00, 0x3E0, 0x1F, 0x1F}))).texels, expected);
  EXPECT_EQ(decode(makeTga(10, 32, 8, "\x83\3\2\1\x40")).texels, Texels(4, {1, 2, 3, 64})) << "a run of two rows";
  EXPECT_EQ(decode(makeTga(10, 32, 8, "\x83\3\2\1\0"s)).texels, Texels(4, {1, 2, 3, 255})) << "an unused alpha";
  EXPECT_EQ(decode(makeTga(3, 8, 0, "\7\7\7\7")).texels, Texels(4, {7, 7, 7, 255}));
  EXPECT_TRUE(mentions(errorOf([&] { decode(makeTga(1, 8, 0, "\5\5\4\5", red)); }), {"TGA", "palette"}));
}

TEST(ImageFiles, ReadEveryKindOfBmp) {
  const Texels expected{kRed, kGreen, kBlue, kBlue};
  const std::string palette = bytesOf({0xFF0000, 0xFF00, 0xFF});
  EXPECT_EQ(decode(makeBmp({2, 2}, 24, 0, "", "\xFF\0\0\xFF\0\0..\0\0\xFF\0\xFF\0.."s)).texels, expected);
  EXPECT_EQ(decode(makeBmp({2, -2}, 32, 0, "", palette + bytesOf({0xFF}))).texels, expected) << "from the top";
  EXPECT_EQ(decode(makeBmp({2, 2}, 4, 0, palette, "\x22...\x01...")).texels, expected);
  EXPECT_EQ(decode(makeBmp({2, 2}, 8, 1, palette, "\2\2\0\0\1\0\1\1\0\1"s)).texels, expected) << "in runs";
  EXPECT_EQ(decode(makeBmp({4, 1}, 4, 2, palette, "\0\3\x01\x20\1\x20\0\1"s)).texels, expected) << "in runs of halves";
  EXPECT_EQ(decode(makeBmp({4, 1}, 16, 3, bytesOf({0xF800, 0x7E0, 0x1F}),
                           bytesOf<std::uint16_t>({0xF800, 0x7E0, 0x1F, 0x1F})))
                .texels,
            expected);
  EXPECT_EQ(decode(makeBmp({1, 1}, 32, 6, bytesOf({0xFFU, 0xFF00U, 0xFF0000U, 0xFF000000U}), "\1\2\3\4")).texels,
            (Texels{{1, 2, 3, 4}}));
  EXPECT_TRUE(mentions(errorOf([] { decode(makeBmp({1, 1}, 0, 4, "", "")); }), {"BMP", "compression 4"}));
}

TEST(ImageFiles, ReadEveryKindOfTiff) {
  EXPECT_EQ(decode(fromHex(kLzwTiff)).texels, (Texels{{1, 2, 3, 0}, {200, 100, 50, 128}}));
  Texels ramp;
  for (int x = 0; x < 17; ++x) ramp.emplace_back(10 * x, 255, 0, 255);
  EXPECT_EQ(decode(fromHex(kTiledTiff)).texels, ramp);

  const auto greys = [](const std::string& file) {
    std::vector<int> all;
    for (const glm::u8vec4 texel : decode(file).texels) all.push_back(texel.b);
    return all;
  };
  EXPECT_EQ(greys(makeTiff({3, 1}, {{258, 32}, {262, 1}, {339, 3}}, bytesOf({-1.0F, 0.2F, 9.0F}))),
            (std::vector{0, 51, 255}));
  EXPECT_EQ(greys(makeTiff({2, 1}, {{258, 1}, {262, 0}}, "\x80\0"s)), (std::vector{0, 255})) << "zero is white";
  EXPECT_EQ(greys(makeTiff({1, 1}, {{258, 8}, {262, 1}, {277, 2}, {338, 1}}, "\x11\x33")), std::vector{85})
      << "premultiplied";
  const std::vector<std::vector<int>> turned{{1, 2, 3, 4, 5, 6}, {3, 2, 1, 6, 5, 4}, {6, 5, 4, 3, 2, 1},
                                             {4, 5, 6, 1, 2, 3}, {1, 4, 2, 5, 3, 6}, {4, 1, 5, 2, 6, 3},
                                             {6, 3, 5, 2, 4, 1}, {3, 6, 2, 5, 1, 4}};
  for (std::uint16_t orientation = 1; orientation <= 8; ++orientation) {
    EXPECT_EQ(greys(makeTiff({3, 2}, {{258, 8}, {262, 1}, {274, orientation}}, "\1\2\3\4\5\6")),
              turned[orientation - 1U]);
  }
}

TEST(ImageFiles, ReadEveryKindOfDds) {
  const auto firstRow = [](const std::string& code, const std::string& block) {
    return decode(makeDds({4, 1}, bytesOf({4}) + code, block)).texels;
  };
  const std::string colors = bytesOf<std::uint16_t>({0xF800, 0x1F, 0b11'10'01'00, 0});
  EXPECT_EQ(firstRow("DXT1", colors), (Texels{kRed, kBlue, {170, 0, 85, 255}, {85, 0, 170, 255}}));
  EXPECT_EQ(firstRow("DXT1", bytesOf<std::uint16_t>({0x1F, 0xF800, 0b11'10'01'00, 0})),
            (Texels{kBlue, kRed, {128, 0, 128, 255}, {0, 0, 0, 0}}));
  EXPECT_EQ(firstRow("DXT3", bytesOf({0xF210, 0}) + colors),
            (Texels{{255, 0, 0, 0}, {0, 0, 255, 17}, {170, 0, 85, 34}, {85, 0, 170, 255}}));
  EXPECT_EQ(firstRow("DXT5", bytesOf<std::uint16_t>({70, 0b111'010'001'000, 0, 0}) + colors),
            (Texels{{255, 0, 0, 70}, {0, 0, 255, 0}, {170, 0, 85, 60}, {85, 0, 170, 10}}));
  EXPECT_EQ(firstRow("ATI1", bytesOf<std::uint16_t>({50 * 256, 0b111'110'101'010, 0, 0})),
            (Texels{{10, 10, 10, 255}, {40, 40, 40, 255}, {0, 0, 0, 255}, {255, 255, 255, 255}}));
  EXPECT_EQ(firstRow("ATI2", bytesOf({204, 0, 128, 0})), Texels(4, {204, 128, 229, 255}))
      << "a normal of 0.6, 0 and 0.8";
  EXPECT_EQ(firstRow("BC5S", bytesOf({0x81, 0, 0, 0})), Texels(4, {0, 128, 128, 255}));

  EXPECT_EQ(
      decode(makeDds({1, 1}, bytesOf({0x41U, 0U, 32U, 0xFF0000U, 0xFF00U, 0xFFU, 0xFF000000U}), "\3\2\1\4")).texels,
      (Texels{{1, 2, 3, 4}}));
  EXPECT_EQ(decode(makeDds({1, 1}, bytesOf({0x20000, 0, 16, 0xFFFF}), "\7\7")).texels, (Texels{{7, 7, 7, 255}}));
  EXPECT_EQ(decode(makeDxgi({1, 1}, 11, "\1\1\2\2\3\3\4\4")).texels, (Texels{{1, 2, 3, 4}}));
  EXPECT_EQ(decode(makeDxgi({1, 1}, 10, bytesOf<std::uint16_t>({0x3C00, 0, 0x3400, 0x4000}))).texels,
            (Texels{{255, 0, 64, 255}}));
  EXPECT_TRUE(mentions(errorOf([] { decode(makeDxgi({4, 4}, 95, std::string(16, 'x'))); }), {"DDS", "BC6H"}));
}

TEST(ImageFiles, ReadBc7AsPillowDoes) {
  std::minstd_rand random;  // NOLINT(bugprone-random-generator-seed): Pillow was given these bytes
  std::string blocks;
  for (std::size_t i = 0; i < std::size_t{16} * 64 * 64; ++i) {
    const std::size_t byte = random() >> 8U;
    blocks.push_back(static_cast<char>(i % 16 == 0 ? ((2 * byte) + 1) << (i / 16 % 8) : byte));  // each mode in turn
  }
  std::uint32_t digest = 0;
  for (const glm::u8vec4 texel : decode(makeDxgi({256, 256}, 98, blocks)).texels) {
    for (int channel = 0; channel < 4; ++channel) digest = (31 * digest) + texel[channel];
  }
  EXPECT_EQ(digest, 4089444309U);
}

TEST(ImageFiles, RefuseAShortFileBeforeTakingItsMemory) {
  const std::vector<std::string> files{makeTga(10, 24, 0, "\x83xyz").replace(12, 4, "\0\x40\0\x40"s),
                                       makeBmp({16384, 16384}, 24, 0, "", "xyz"), makeDxgi({16384, 16384}, 98, "xyz"),
                                       makeTiff({16384, 16384}, {{258, 8}, {262, 1}}, "xy")};
  for (const std::string& file : files) {
    const auto never = [](glm::uvec2) { FAIL() << "it asked for memory"; };
    EXPECT_TRUE(mentions(errorOf([&] { import::decodeImage(std::as_bytes(std::span(file)), never); }), {"truncated"}));
  }
}

TEST(ImageFiles, SayWhatIsWrong) {
  EXPECT_TRUE(mentions(errorOf([] { decode(""); }), {"not a PNG, JPEG, WebP, TGA, BMP, TIFF, DDS or KTX2"}));
  EXPECT_TRUE(mentions(errorOf([] { decode(makePng({.size = {60'000, 9}}, {})); }), {"60000 by 9", "16384"}));
  EXPECT_TRUE(mentions(errorOf([] { decode(makePng({.size = {9, 9}}, {})); }), {"not a valid PNG"}));
}

TEST(ImageFiles, NoticeTruncationAndSurviveAnyByte) {
  constexpr std::size_t kLongestTrailer = 16;
  for (const std::string& file :
       {makePng({{1, 2, 3, 4}, {5, 6, 7, 8}}), fromHex(kJpeg), fromHex(kWebp), fromHex(kTiledTiff),
        makeTga(2, 32, 0, std::string(16, 'x')), makeTga(9, 8, 0, "\x83\5", std::string(30, 'x')),
        makeBmp({4, 2}, 24, 0, "", std::string(24, 'x')), makeBmp({4, 1}, 4, 2, std::string(64, 'x'), "\4\x12\0\1"s),
        makeDxgi({8, 4}, 98, std::string(32, 'x'))}) {
    for (std::size_t at = 0; at < file.size(); ++at) {
      EXPECT_TRUE(at + kLongestTrailer >= file.size() || !errorOf([&] { decode(file.substr(0, at)); }).empty()) << at;
      std::string changed = file;
      changed[at] = static_cast<char>(static_cast<unsigned char>(changed[at]) ^ (1U << (at % 8)));
      errorOf([&] {
        const Image image = decode(changed);
        EXPECT_EQ(image.texels.size(), texelCount(image.size));
      });
    }
  }
}

}  // namespace
}  // namespace test::this_file
