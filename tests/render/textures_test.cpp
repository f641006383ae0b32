// How textures reach the GPU, and leave it.
#include "common/build_cache.h"
#include "format/tiles.h"
#include "support/gpu.h"
#include "support/tile_images.h"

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

/// One panel, with the image as its colour if it is of colour, and else as its roughness and metalness.
Model makePoster(const myr::Image& image) {
  Model model;
  const bool is_color = image.kind == myr::ImageKind::kColor;
  const MyrMap map{.present = true,
                   .image = model.addImage(image.size, is_color ? MYR_IMAGE_COLOR : MYR_IMAGE_DATA,
                                           [&](glm::uvec2 at) { return texelAt(image, at); })};
  const MyrMaterial unlit{.base_color = {1, 1, 1, 1}, .unlit = true, .base_color_map = map};
  const MyrMaterial lit{
      .base_color = {0.2F, 0.2F, 0.2F, 1}, .metallic = 1, .roughness = 1, .metallic_roughness_map = map};
  model.place(model.addMesh(makePanel(1, model.addMaterial(is_color ? unlit : lit))), glm::dmat4(1.0));
  return model;
}

using Textures = GpuTest;

TEST_F(Textures, KeepTheirTexelsAsMemoryGrowsAndIsReused) {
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
  EXPECT_GT(whole.stats.scene.tiles_loaded, limited.stats.scene.tiles_loaded);
}

TEST_F(Textures, GetBlurrierWithinASmallBudget) {
  constexpr std::uint64_t kBudget = 1U << 20U;
  const Built built(makePoster(makeStone({1400, 1400})));

  Studio roomy(device, {768, 768}, built);
  const app::Picture sharp = roomy.settled(frontCamera());
  EXPECT_EQ(roomy.stats.scene.texture_levels_short, 0U);
  EXPECT_GT(roomy.stats.scene.texture_bytes, kBudget);
  EXPECT_LT(roomy.stats.scene.texture_bytes, 16 * kBudget);

  Studio tight(device, {768, 768}, built, {.texture_budget_bytes = kBudget});
  for (int frame = 0; frame < 8; ++frame) {
    tight.frame(frontCamera());
    EXPECT_LE(tight.stats.scene.texture_bytes, kBudget);
  }
  const double blur = meanColorDifference(tight.settled(frontCamera()), sharp);
  EXPECT_GT(blur, 0.0);
  EXPECT_LT(blur, 4.0);
  EXPECT_GT(tight.stats.scene.texture_levels_short, 0U);
  EXPECT_LE(tight.stats.scene.texture_bytes, kBudget);

  // A part of it fits, in place of what is no longer seen.
  const MyrCamera close = cameraAt({0.5, 0.5, 0.2}, {0.5, 0.5, 0.0});
  EXPECT_LT(meanColorDifference(tight.settled(close), roomy.settled(close)), 0.05);
  EXPECT_EQ(tight.stats.scene.texture_levels_short, 0U);
  EXPECT_GT(tight.stats.scene.tiles_evicted, 0U);
}

TEST_F(Textures, GiveTheSamePictureWhereverTheirTilesLie) {
  const Built built(makePoster(makeStone({700, 500}, 60.0F)));
  const Built other(makePoster(makeStone({900, 900})));
  const MyrCamera aslant = cameraAt({0.9, 0.3, 0.7});
  Studio fresh(device, {256, 256}, built);
  const app::Picture wanted = fresh.settled(aslant);

  // Another budget gives the chunks other sizes, and other views fill them in another order.
  Studio used(device, {256, 256}, other, {.texture_budget_bytes = 29U << 20U});
  used.settled(aslant);
  used.renderer.addScene(built.asset.get());
  app::call(myrUnloadAsset, used.renderer.handle(), used.asset);
  used.settled(cameraAt({-0.6, -0.6, 0.5}, {-0.6, -0.6, 0.0}));
  EXPECT_EQ(meanColorDifference(used.settled(aslant), wanted), 0.0);
}

TEST_F(Textures, LoadNoTileThatACoarserLevelShowsAsWell) {
  const Built built(makePoster(paintImage({1024, 1024}, [](glm::uvec2 at) {
    const bool is_checked = at / 32U == glm::uvec2(18) && (at.x + at.y) % 2 == 0;
    return glm::vec4(128.0F + (100.0F * glm::sin(glm::vec2(at) / 163.0F)), is_checked ? 200.0F : 20.0F, 255.0F);
  })));
  MyrCamera camera = frontCamera();
  camera.orthographic_height = 0.75;
  Studio studio(device, {384, 384}, built);
  const app::Picture picture = studio.settled(camera);
  EXPECT_LT(meanColorDifference(picture, drawReference(device, {384, 384}, built.source.get(), camera)), 1.0);
  EXPECT_EQ(studio.stats.scene.texture_levels_short, 0U);
  EXPECT_LT(studio.stats.scene.tiles_loaded, 20U);  // the view has 16 of the finest level, under 4, 4 and 7 more

  // They are not shown as awaited.
  studio.renderer.settings().mode = MYR_MODE_TEXTURE_LEVEL;
  const glm::ivec3 smooth = colorAt(studio.settled(camera), {-0.8F, 0.8F});
  EXPECT_GT(smooth.g, 100);
  EXPECT_GT(smooth.b, 200);
}

TEST_F(Textures, TakeHalfTheMemoryForGreyData) {
  const myr::Image stone = makeStone({300, 260});
  std::vector<std::uint64_t> bytes;
  for (const int tint : {0, 1}) {
    myr::Image image = paintImage(stone.size, [&](glm::uvec2 at) {
      return glm::ivec4(glm::ivec3(texelAt(stone, at).r) + glm::ivec3(tint, 0, 0), 255);
    });
    image.kind = myr::ImageKind::kData;
    const Built built(makePoster(image));
    Studio studio(device, {256, 256}, built);
    EXPECT_LT(meanColorDifference(studio.settled(frontCamera()),
                                  drawReference(device, {256, 256}, built.source.get(), frontCamera())),
              1.0);
    bytes.push_back(studio.stats.scene.resident_texture_bytes);
  }
  const auto needs = app::get<MyrDeviceNeeds>(myrGetDeviceNeeds, &device.vulkan());
  EXPECT_EQ(bytes[1], (needs.features.textureCompressionBC != VK_FALSE ? 2 : 1) * bytes[0]);
}

TEST_F(Textures, MayOutnumberTheLayersOfAnArray) {
  constexpr std::uint32_t kAcross = 46;
  const auto colorOf = [](std::uint32_t i) { return glm::u8vec4(i % kAcross * 5, i / kAcross * 5, 90, 255); };
  const auto centreOf = [](std::uint32_t i) {
    return ((glm::vec2(i % kAcross, i / kAcross) + 0.5F) * 2.0F / float{kAcross}) - 1.0F;
  };
  Model model;
  for (std::uint32_t i = 0; i < kAcross * kAcross; ++i) {
    // Its mean is another colour.
    const auto texel = [&](glm::uvec2 at) { return at.x == 0 ? glm::u8vec4(255) : colorOf(i); };
    const MyrMap map{.present = true, .nearest = true, .image = model.addImage({4, 2}, MYR_IMAGE_COLOR, texel)};
    const std::uint32_t material =
        model.addMaterial({.base_color = {1, 1, 1, 1}, .unlit = true, .base_color_map = map});
    model.place(model.addMesh(makePanel(1, material)), {centreOf(i), 0.0F}, 0.0F, glm::vec3(1.0F / kAcross));
  }
  Studio studio(device, glm::uvec2(6 * kAcross), Built(model));
  const app::Picture picture = studio.settled(frontCamera());
  for (std::uint32_t i = 0; i < kAcross * kAcross; ++i)
    ASSERT_TRUE(isAbout(colorAt(picture, centreOf(i)), colorOf(i))) << i;
}

TEST_F(Textures, ShowTheirResidentLevel) {
  const Built built(makeStripes());
  Studio studio(device, kSize, built);
  studio.renderer.settings().mode = MYR_MODE_TEXTURE_LEVEL;
  const glm::ivec3 finest = colorAt(studio.settled(frontCamera()), {0.0F, 0.0F});
  EXPECT_GT(finest.b, std::max(finest.r, finest.g));
  const glm::ivec3 coarser = colorAt(studio.settled(cameraAt({0.0, 0.0, 80.0})), {0.0F, 0.0F});
  EXPECT_GT(coarser.g, coarser.b);
}

TEST_F(Textures, LoadTheSameTilesToShowTheirLevelsAsToShade) {
  Model model;
  const auto mapOf = [&](MyrImageKind kind) {
    const myr::Image stone = makeStone({256, 200});
    return MyrMap{.present = true,
                  .image = model.addImage(stone.size, kind, [&](glm::uvec2 at) { return texelAt(stone, at); })};
  };
  const MyrMaterial material{.base_color_map = mapOf(MYR_IMAGE_COLOR), .occlusion_map = mapOf(MYR_IMAGE_DATA)};
  model.place(model.addMesh(makePanel(1, model.addMaterial(material))), glm::dmat4(1.0));
  Studio studio(device, kSize, Built(model));
  studio.renderer.settings().mode = MYR_MODE_TEXTURE_LEVEL;
  studio.settled(frontCamera());
  const std::uint64_t for_levels = studio.stats.scene.tiles_loaded;
  studio.renderer.settings().mode = MYR_MODE_SHADED;
  studio.settled(frontCamera());
  EXPECT_EQ(studio.stats.scene.tiles_loaded, for_levels);
}

TEST_F(Textures, StayCoarseWhereATileIsBadAndSaySoOnce) {
  const Built built(makeStripes());
  const myr::format::Asset inside = built.inside();
  const myr::format::StoredImage& image = inside.images().front();
  const myr::format::ImagePageRecord seen = image.pages.at(myr::format::tileNumber(image.size, {0, {0, 7}}));
  std::string bytes = readBytes(built.path);
  const std::size_t end = image.pages.back().offset + image.pages.back().stored_size;
  bytes.at(bytes.size() - end + seen.offset + (seen.stored_size / 2)) ^= 1;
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
