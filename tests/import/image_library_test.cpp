#include "import/image_library.h"

#include "support/textures.h"

namespace test::this_file {
namespace {

using namespace myr;
using Texels = std::vector<glm::u8vec4>;

TEST(ImageLibrary, HoldsNoDerivedImageOfALargeModelAndGivesTheSameTexels) {
  const Folder folder;
  const import::ImportOptions options;
  for (const bool is_large : {false, true}) {
    import::ImportJob job(folder.write("model", "bytes"), options);
    std::vector<SourceImage>& images = job.source().images;
    images.push_back({.image = {.size = {2, 1}, .texels = {{1, 2, 3, 4}, {5, 6, 7, 8}}}});
    images.push_back({.image = {.size = glm::uvec2(is_large ? kMaxImageSide : 1)}, .make = [] { return Texels{}; }});

    import::ImageLibrary library(job);
    const std::uint32_t turned = library.derive("turned", 0, [](Image& image) { std::ranges::reverse(image.texels); });
    const std::uint32_t sums = library.combine("sums", 0, turned, std::plus{});
    const std::uint32_t last = library.redraw(
        "last", 0, {1, 1}, [](const Image& image) { return Image{.size{1}, .texels = {image.texels.back()}}; });
    const std::uint32_t all = library.mosaic(std::array{sums, kNone, turned, last}, {2, 2}, glm::u8vec4(0));
    for (const std::uint32_t image : {turned, sums, last, all})
      EXPECT_EQ(images.at(image).image.texels.empty(), is_large);
    EXPECT_EQ(images[0].load()->texels.at(1), glm::u8vec4(5, 6, 7, 8));

    // Those that it came from may be removed.
    const SourceImage kept = images.at(all);
    images.clear();
    const Texels wanted{{6, 8, 10, 12}, {6, 8, 10, 12}, {0, 0, 0, 0}, {0, 0, 0, 0},
                        {5, 6, 7, 8},   {1, 2, 3, 4},   {5, 6, 7, 8}, {5, 6, 7, 8}};
    EXPECT_TRUE(kept.load()->texels == wanted);
  }
}

}  // namespace
}  // namespace test::this_file
