#include "import/image_files.h"
#include "support/textures.h"

namespace test {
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

std::string fromHex(std::string_view digits) {
  std::string bytes;
  for (std::size_t i = 0; i < digits.size(); i += 2) {
    bytes.push_back(static_cast<char>(std::stoi(std::string(digits.substr(i, 2)), nullptr, 16)));
  }
  return bytes;
}

Image decode(const std::string& bytes) { return import::decodeImage(std::as_bytes(std::span(bytes))); }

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

TEST(ImageFiles, SayWhatIsWrong) {
  EXPECT_TRUE(mentions(errorOf([] { decode(""); }), {"not a PNG, JPEG or WebP"}));
  EXPECT_TRUE(mentions(errorOf([] { decode(makePng({.size = {60'000, 9}}, {})); }), {"60000 by 9", "16384"}));
  EXPECT_TRUE(mentions(errorOf([] { decode(makePng({.size = {9, 9}}, {})); }), {"not a valid PNG"}));
}

TEST(ImageFiles, NoticeTruncationAndSurviveAnyByte) {
  constexpr std::size_t kLongestTrailer = 16;
  for (const std::string& file : {makePng({{1, 2, 3, 4}, {5, 6, 7, 8}}), fromHex(kJpeg), fromHex(kWebp)}) {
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
}  // namespace test
