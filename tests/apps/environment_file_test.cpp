#include "common/environment_file.h"

#include "common/failure.h"
#include "common/image_files.h"
#include "support/shapes.h"

namespace test::this_file {
namespace {

using namespace std::string_literals;

std::string radiance(std::string_view size, const std::string& rows, std::string_view end = "\n") {
  return std::format("#?RADIANCE{0}# made by hand{0}FORMAT=32-bit_rle_rgbe{0}{0}{1}{0}", end, size) + rows;
}

/// Eight texels of (2, 1, 0.5), but for the last, whose red is 3.
std::string codedRow() { return "\x02\x02\x00\x08"s + "\x87\x80\x01\xC0" + "\x88\x40" + "\x88\x20" + "\x88\x82"; }

class EnvironmentFile : public testing::Test {
 protected:
  app::EnvironmentMap read(const std::string& bytes) {
    folder_.write("sky", bytes);
    return app::readEnvironment(folder_ / "sky");
  }

  std::string faultOf(const std::string& bytes) {
    try {
      read(bytes);
    } catch (const app::Failure& failure) {
      EXPECT_TRUE(std::string_view(failure.what()).starts_with(folder_ / "sky"));
      return failure.what();
    }
    return "";
  }

 private:
  Folder folder_;
};

TEST_F(EnvironmentFile, IsTheSameHoweverItIsStored) {
  std::vector texels(8, glm::vec3(2.0F, 1.0F, 0.5F));
  texels.back().r = 3.0F;
  std::string plain;
  for (int i = 0; i < 8; ++i) plain += i < 7 ? "\x80\x40\x20\x82" : "\xC0\x40\x20\x82";
  for (const std::string& bytes : {radiance("-Y 1 +X 8", codedRow()), radiance("-Y 1 +X 8", plain, "\r\n"),
                                   app::encodeExr({8, 1}, app::channelsOf(texels))}) {
    const app::EnvironmentMap map = read(bytes);
    EXPECT_EQ(map.size, glm::uvec2(8, 1));
    EXPECT_EQ(map.texels, texels);
  }
}

TEST_F(EnvironmentFile, IsRefusedByNameIfItIsCorruptOrTooLarge) {
  EXPECT_NE(faultOf(radiance("-Y 40000 +X 80000", codedRow())).find("the limit is"), std::string::npos);
  EXPECT_NE(faultOf(radiance("-Y 8192 +X 8", codedRow())).find("cut short"), std::string::npos);
  EXPECT_NE(faultOf(radiance("+Y 1 +X 8", codedRow())).find("top left"), std::string::npos);
  EXPECT_NE(faultOf("\x89PNG\r\n").find("neither"), std::string::npos);
  for (const std::string& whole :
       {radiance("-Y 1 +X 8", codedRow()), app::encodeExr({1, 1}, std::vector{1.0F, 2.0F, 3.0F})}) {
    for (std::size_t size = 0; size < whole.size(); ++size) EXPECT_NE(faultOf(whole.substr(0, size)), "") << size;
  }
}

}  // namespace
}  // namespace test::this_file
