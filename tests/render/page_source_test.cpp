#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "demos/box.h"
#include "support/gpu.h"

namespace test::this_file {
namespace {

constexpr glm::uvec2 kSize{128, 96};

class Box : public GpuTest {
 protected:
  void load(Studio& studio, const MyrPageSource& source) const {
    studio.asset = app::get<MyrAssetId>(myrLoadPageSource, studio.renderer.handle(), &source);
    studio.renderer.addScene(studio.asset, contents);
  }

  /// Straight down on the point that the demo zooms to, so that the surface fills the view. From outside a closed,
  /// one-sided surface, a crack shows as a pixel that is not drawn.
  [[nodiscard]] MyrCamera above(std::uint32_t level, const glm::dmat4& world_from_box = glm::dmat4(1.0)) const {
    const glm::dvec3 target = glm::make_vec3(contents.cameras.back().world_from_node.translation);
    const double height = std::ldexp(1.0, -static_cast<int>(level));
    const auto place = [&](const glm::dvec3& point) { return glm::dvec3(world_from_box * glm::dvec4(point, 1.0)); };
    return app::lookAt(place(target + (glm::normalize(target) * height)), place(target), 0.5, height / 256.0);
  }

  app::Contents contents = app::demos::boxContents();
};

TEST_F(Box, ZoomsThroughEveryLevelInConstantMemoryWithNoCrack) {
  Studio studio(device, kSize, {.budget_bytes = 29U << 20U, .max_meshes = 1, .max_instances = 1});
  load(studio, app::demos::boxSource());
  for (std::uint32_t level = 2; level <= 26; ++level) {
    SCOPED_TRACE(level);
    if (level > 2) {
      ASSERT_EQ(countDrawn(studio.frame(above(level))), kSize.x * kSize.y) << "before its pages arrive";
    }
    const app::Picture picture = studio.settled(above(level));
    ASSERT_EQ(countDrawn(picture), kSize.x * kSize.y);
    EXPECT_EQ(studio.stats.view.achieved_pixel_error, 1.0F);
    EXPECT_NEAR(std::ldexp(picture.depth[(kSize.x * (kSize.y + 1)) / 2], static_cast<int>(level)), 1.0, 0.3);
    EXPECT_TRUE(studio.stats.view.drawn_triangles > 1000 && studio.stats.view.drawn_triangles < 40'000)
        << studio.stats.view.drawn_triangles;
  }
  for (const std::uint32_t level : {3U, 26U, 12U}) {
    const MyrCamera elsewhere = app::cameraOf(contents, contents.cameras[level]);
    studio.settled(elsewhere);
    EXPECT_EQ(studio.stats.view.achieved_pixel_error, 1.0F);
  }
  EXPECT_GT(studio.stats.scene.pages_evicted, 0U);
  EXPECT_EQ(studio.stats.scene.load_failures, 0U);
}

TEST_F(Box, LooksTheSameDeepDownWhereverItIsAndHoweverItIsDrawn) {
  constexpr std::uint32_t kLevel = 20;
  Studio studio(device, kSize);
  load(studio, app::demos::boxSource());
  const app::Picture expected = studio.settled(above(kLevel));
  studio.renderer.settings().no_occlusion = true;
  EXPECT_EQ(countDifferent(studio.settled(above(kLevel)), expected, 0.0F), 0U);
  studio.renderer.settings().raster = MYR_RASTER_HARDWARE;
  EXPECT_LE(countDifferent(studio.settled(above(kLevel)), expected, 1.0e-4F), 10U);

  const MyrTransform turned =
      app::toTransform(glm::rotate(glm::translate(glm::dmat4(1.0), {12.3, -4.56, 7.89}), 0.7, {0.0, 1.0, 0.0}));
  studio.renderer.move({&turned, 1});
  studio.renderer.settings().raster = MYR_RASTER_COMPUTE;
  EXPECT_LE(countDifferent(studio.settled(above(kLevel, app::toMatrix(turned))), expected, 1.0e-3F), 10U);
}

TEST_F(Box, GetsCoarserWhenItHasTooFewGroups) {
  MyrPageSource source = app::demos::boxSource();
  source.max_groups = 256;
  Studio studio(device, kSize);
  load(studio, source);
  studio.renderer.settings().pixel_error = 0.01F;
  EXPECT_EQ(countDrawn(studio.settled(above(2))), kSize.x * kSize.y);
  EXPECT_GT(studio.stats.view.achieved_pixel_error, 0.01F);
}

TEST_F(Box, StaysWholeWhenItsSourceMisbehaves) {
  struct Watch {
    std::vector<std::string> log;
    int releases = 0;
  } watch;
  MyrPageSource source = app::demos::boxSource();
  source.user = &watch;
  source.release = [](void* user) { ++static_cast<Watch*>(user)->releases; };
  source.generate = [](void*, const MyrGroupKey* key, MyrPageWriter* page) {
    const MyrClusterDesc empty{.struct_size = sizeof empty};
    // Whole multiples of a large power of two are the coarse diamonds.
    const bool coarse = (key->words[0] | key->words[1] | key->words[2]) % (std::int64_t{1} << 33) == 0;
    return coarse ? app::demos::boxSource().generate(nullptr, key, page)
                  : myrWriteCluster(page, &empty, nullptr) != MYR_SUCCESS;
  };
  {
    Studio studio(
        device, kSize,
        {.errors = {[](void* user, const char* line) { static_cast<Watch*>(user)->log.emplace_back(line); }, &watch}});
    load(studio, source);
    studio.renderer.settings().pixel_error = 0.1F;
    EXPECT_EQ(countDrawn(studio.settled(above(2))), kSize.x * kSize.y);
  }
  ASSERT_FALSE(watch.log.empty());
  EXPECT_TRUE(mentions(watch.log[0], {"demo:box", "group", "0 triangles"}));
  EXPECT_EQ(watch.releases, 1);
}

}  // namespace
}  // namespace test::this_file
