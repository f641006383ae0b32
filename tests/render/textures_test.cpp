// How textures reach the GPU, and leave it.
#include "common/build_cache.h"
#include "support/gpu.h"

namespace test::this_file {
namespace {

constexpr glm::uvec2 kSize{128, 128};

/// A panel for each colour, side by side, each with an image of its own.
Model makeSwatches(const std::vector<glm::u8vec4>& colors, glm::uvec2 size, float y) {
  Model model;
  const float width = 1.0F / static_cast<float>(colors.size());
  for (const glm::u8vec4& color : colors) {
    const MyrMap map{.present = true,
                     .image = model.addImage(size, MYR_IMAGE_COLOR, [&](glm::uvec2) { return color; })};
    const std::uint32_t material =
        model.addMaterial({.base_color = {1, 1, 1, 1}, .unlit = true, .base_color_map = map});
    const float x = (width * static_cast<float>((2 * material) + 1)) - 1.0F;
    model.place(model.addMesh(makePanel(1, material)), {x, y, 0.0F}, 0.0F, {width, 0.4F, 1.0F});
  }
  return model;
}

/// Stripes of one texel, of which the view shows 32, magnified.
Model makeStripes() {
  Model model;
  const std::uint32_t image = model.addImage({1024, 1024}, MYR_IMAGE_COLOR, [](glm::uvec2 texel) {
    return glm::u8vec4(texel.x % 2 * 255, texel.y / 4, 0, 255);
  });
  const MyrMap map{
      .present = true, .nearest = true, .image = image, .transform = {{1.0F / 32, 0}, {0, 1.0F / 32}, {0, 0.96875F}}};
  model.place(model.addMesh(
                  makePanel(1, model.addMaterial({.base_color = {1, 1, 1, 1}, .unlit = true, .base_color_map = map}))),
              glm::dmat4(1.0));
  return model;
}

using Textures = GpuTest;

TEST_F(Textures, KeepTheirTexelsAsArraysGrowAndLayersAreReused) {
  const Built first(makeSwatches({{200, 10, 10, 255}}, {64, 2}, 0.5F));
  std::vector<glm::u8vec4> colors(32);
  for (std::size_t i = 0; i < colors.size(); ++i) colors[i] = {8 * i, 100, 255 - (8 * i), 255};
  const Built many(makeSwatches(colors, {1, 16}, -0.5F));

  Studio studio(device, kSize, first);
  studio.settled(frontCamera());
  const app::FrameStats alone = studio.stats;
  const MyrAssetId second = studio.renderer.addScene(many.asset.get());
  app::Picture picture = studio.settled(frontCamera());
  EXPECT_TRUE(isAbout(colorAt(picture, {0.0F, 0.5F}), {200, 10, 10}));
  EXPECT_EQ(studio.stats.view.draw_calls, alone.view.draw_calls);

  app::call(myrUnloadAsset, studio.renderer.handle(), studio.asset);
  const MyrAssetId third = studio.renderer.addScene(Built(makeSwatches({{5, 220, 5, 255}}, {8, 8}, 0.5F)).asset.get());
  picture = studio.settled(frontCamera());
  EXPECT_TRUE(isAbout(colorAt(picture, {0.0F, 0.5F}), {5, 220, 5}));
  for (std::size_t i = 0; i < colors.size(); ++i) {
    EXPECT_TRUE(isAbout(colorAt(picture, {((static_cast<float>(i) + 0.5F) / 16.0F) - 1.0F, -0.5F}), colors[i])) << i;
  }

  for (const MyrAssetId id : {second, third}) app::call(myrUnloadAsset, studio.renderer.handle(), id);
  studio.settled(frontCamera());
  EXPECT_GT(alone.scene.texture_bytes, 0U);
  EXPECT_EQ(studio.stats.scene.texture_bytes, 0U);
}

TEST_F(Textures, LoseTheirFinestLevelsAboveTheLimit) {
  const Built built(makeStripes());
  Studio whole(device, kSize, built);
  const app::Picture sharp = whole.settled(frontCamera());
  EXPECT_TRUE(isAbout(colorAt(sharp, {-0.97F, -0.99F}), {0, 255, 0}));
  EXPECT_TRUE(isAbout(colorAt(sharp, {-0.91F, -0.99F}), {255, 255, 0}));

  Studio limited(device, kSize, built, {.max_texture_side = 300});
  EXPECT_TRUE(isAbout(colorAt(limited.settled(frontCamera()), {-0.97F, -0.99F}), {188, 255, 0}));
  EXPECT_LT(limited.stats.scene.texture_bytes, whole.stats.scene.texture_bytes / 10);
}

TEST_F(Textures, StayCoarseWhereAPageIsBadAndSaySoOnce) {
  const Built built(makeStripes());
  const myr::format::Asset inside = built.inside();
  const myr::format::ImagePageRecord last = inside.images().front().pages.back().record;
  std::string bytes = readBytes(built.path);
  std::string stored;
  inside.startImageRead(0, static_cast<std::uint32_t>(inside.images().front().pages.size() - 1),
                        [&](myr::ReadResult read) {
                          for (const std::byte byte : std::move(read).take()) stored += static_cast<char>(byte);
                        });
  bytes.at(bytes.rfind(stored) + (last.stored_size / 2)) ^= 1;
  const myriad::Asset damaged = app::openAssetFile(built.folder.write("damaged.myr", bytes));

  std::vector<std::string> log;
  {
    Studio studio(device, kSize,
                  {.errors = {[](void* user, const char* line) {
                                static_cast<std::vector<std::string>*>(user)->emplace_back(line);
                              },
                              &log}});
    studio.renderer.addScene(damaged.get());
    for (int frame = 0; frame < 30; ++frame) studio.renderer.settle(frontCamera());
    EXPECT_TRUE(isAbout(colorAt(studio.frame(frontCamera()), {-0.97F, -0.7F}), {188, 254, 0}, 4));
    EXPECT_EQ(studio.stats.scene.load_failures, 1U);
  }
  ASSERT_EQ(log.size(), 1U);
  EXPECT_TRUE(mentions(log.front(), {"damaged.myr", "image 0", "checksum"}));
}

}  // namespace
}  // namespace test::this_file
