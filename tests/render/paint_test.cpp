#include <myriad/livery_file.h>

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

#include "support/gpu.h"

namespace test::this_file {
namespace {

constexpr glm::uvec2 kSize{128, 128};

MyrZone zoneOf(const glm::vec3& color, MyrZone zone = {}) {
  zone.struct_size = sizeof zone;
  std::ranges::copy_n(&color.x, 3, std::begin(zone.color));
  zone.roughness = 1.0F;
  return zone;
}

MyrDecal decalOf(const glm::vec3& color, const glm::vec2& place, float size) {
  return {.struct_size = sizeof(MyrDecal),
          .position = {place.x, place.y, 0.0F},
          .size = {size, size},
          .color = {color.r, color.g, color.b, 1.0F},
          .roughness = 1.0F};
}

/// Which of red, green and blue a colour mostly is; -1 for a grey.
int hueOf(const glm::ivec3& color) {
  for (int i = 0; i < 3; ++i) {
    if (color[i] > color[(i + 1) % 3] + 50 && color[i] > color[(i + 2) % 3] + 50) return i;
  }
  return -1;
}

double shareOfHue(const app::Picture& picture, int hue) {
  const auto count = std::ranges::count(picture.color, hue, [](const glm::u8vec4& color) { return hueOf(color); });
  return static_cast<double>(count) / static_cast<double>(picture.color.size());
}

constexpr glm::vec3 kRed{0.8F, 0.0F, 0.0F};
constexpr glm::vec3 kGreen{0.0F, 0.8F, 0.0F};
constexpr glm::vec3 kBlue{0.0F, 0.0F, 0.8F};

/// A grey panel, whose left half is "armour" and whose right half has no name.
Model makePlate() {
  Model model;
  for (const char* name : {"armour", ""})
    model.addMaterial({.name = name, .base_color = {0.3F, 0.3F, 0.3F, 1}, .roughness = 1});
  Mesh mesh = makePanel(32, 0);
  for (std::size_t i = 0; i < mesh.materials.size(); ++i) mesh.materials[i] = i % 64 < 32 ? 0 : 1;
  model.place(model.addMesh(mesh), glm::dmat4(1.0));
  return model;
}

class Paint : public GpuTest, public testing::WithParamInterface<MyrPipeline> {
 protected:
  Paint() {
    studio.renderer.setLook({.pipeline = GetParam()});
    studio.settled(frontCamera());
  }

  static MyrLiveryDesc describe(const std::vector<MyrZone>& zones, const std::vector<MyrDecal>& decals = {},
                                MyrTextureId mask = {}) {
    return {.struct_size = sizeof(MyrLiveryDesc),
            .zone_count = static_cast<std::uint32_t>(zones.size()),
            .decal_count = static_cast<std::uint32_t>(decals.size()),
            .zones = zones.data(),
            .decals = decals.data(),
            .mask = mask};
  }

  app::Picture wear(const MyrLiveryDesc& desc, const MyrTransform* paint_from_mesh = nullptr) {
    livery = app::get<MyrLiveryId>(myrCreateLivery, renderer, &desc);
    app::call(myrPaintInstance, renderer, plate, livery, paint_from_mesh);
    return studio.settled(frontCamera());
  }

  /// Of two by two texels, each repeated so that their middles are pure.
  [[nodiscard]] MyrTextureId makeTexture(MyrImageKind kind, const std::array<glm::u8vec4, 4>& quarters) const {
    std::vector<glm::u8vec4> texels(256);
    for (std::size_t i = 0; i < texels.size(); ++i) texels[i] = quarters.at((i / 128 * 2) + (i % 16 / 8));
    const MyrImage image{sizeof image, kind, 16, 16, nullptr, &texels.front().x};
    return app::get<MyrTextureId>(myrCreateTexture, renderer, &image);
  }

  Built built{makePlate()};
  Studio studio{device, kSize, built};
  MyrRenderer* renderer = studio.renderer.handle();
  MyrInstanceId plate = studio.renderer.instances().front();
  MyrLiveryId livery{};
};

INSTANTIATE_TEST_SUITE_P(Pipelines, Paint, testing::Values(MYR_PIPELINE_DEFERRED, MYR_PIPELINE_FORWARD));

TEST_P(Paint, LooksLikeAMaterialOfTheSameValuesAndChangesInTheNextFrame) {
  const app::Picture bare = studio.frame(frontCamera());
  MyrZone zone = zoneOf({0.9F, 0.5F, 0.1F}, {.material_name = "armour", .metallic = 0.7F});
  zone.roughness = 0.4F;
  const app::Picture painted = wear(describe({zone}));
  Model truth;
  truth.place(truth.addMesh(makePanel(1, truth.addMaterial({0.9F, 0.5F, 0.1F}, 0.4F, 0.7F))), glm::dmat4(1.0));
  const app::Picture wanted = drawReference(device, kSize, truth.toSource().get(), frontCamera());
  EXPECT_TRUE(isAbout(colorAt(painted, {-0.5F, 0.0F}), colorAt(wanted, {-0.5F, 0.0F})));
  EXPECT_EQ(colorAt(painted, {0.5F, 0.0F}), colorAt(bare, {0.5F, 0.0F}));

  const std::vector zones{zoneOf(kRed), zoneOf(kBlue, {.material_name = "1"})};
  const MyrLiveryDesc changed = describe(zones);
  app::call(myrSetLivery, renderer, livery, &changed);
  app::call(myrDestroyLivery, renderer, livery);
  const app::Picture repainted = studio.frame(frontCamera());
  EXPECT_EQ(hueOf(colorAt(repainted, {-0.5F, 0.0F})), 0);
  EXPECT_EQ(hueOf(colorAt(repainted, {0.5F, 0.0F})), 2);
  EXPECT_EQ(myrPaintInstance(renderer, plate, livery, nullptr, nullptr), MYR_ERROR_STALE_ID);

  app::call(myrPaintInstance, renderer, plate, MyrLiveryId{}, nullptr);
  EXPECT_EQ(studio.frame(frontCamera()).color, bare.color);
}

TEST_P(Paint, HasATextureReadyBeforeAnyViewAsksForIt) {
  const MyrTextureId mask = makeTexture(MYR_IMAGE_DATA, {{{255, 0, 0, 0}, {0, 255, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}}});
  const std::vector zones{zoneOf(kBlue, {.mask_channel = MYR_CHANNEL_RED})};
  const MyrLiveryDesc desc = describe(zones, {}, mask);
  app::call(myrPaintInstance, renderer, plate, app::get<MyrLiveryId>(myrCreateLivery, renderer, &desc), nullptr);
  app::call(myrWaitForStreaming, renderer);
  const app::Picture first = studio.frame(frontCamera());
  EXPECT_EQ(hueOf(colorAt(first, {-0.5F, 0.5F})), 2);
  EXPECT_TRUE(first.color == studio.settled(frontCamera()).color);
}

TEST_P(Paint, FollowsItsMaskAndItsTextures) {
  const MyrTextureId mask =
      makeTexture(MYR_IMAGE_DATA, {{{255, 0, 0, 0}, {0, 255, 0, 0}, {0, 0, 0, 255}, {0, 0, 0, 0}}});
  app::Picture picture = wear(
      describe({zoneOf(kBlue, {.mask_channel = MYR_CHANNEL_RED}), zoneOf(kRed, {.mask_channel = MYR_CHANNEL_GREEN}),
                zoneOf(kGreen, {.mask_channel = MYR_CHANNEL_ALPHA})},
               {}, mask));
  const auto quarters = [&](float reach) {
    return std::array{hueOf(colorAt(picture, {-reach, reach})), hueOf(colorAt(picture, {reach, reach})),
                      hueOf(colorAt(picture, {-reach, -reach})), hueOf(colorAt(picture, {reach, -reach}))};
  };
  EXPECT_EQ(quarters(0.5F), (std::array{2, 0, 1, -1}));

  MyrDecal decal = decalOf(glm::vec3(1.0F), {0.0F, 0.0F}, 1.0F);
  decal.texture =
      makeTexture(MYR_IMAGE_COLOR, {{{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 0, 0, 0}}});
  picture = wear(describe({}, {decal}));
  EXPECT_EQ(quarters(0.25F), (std::array{0, 1, 2, -1}));
  EXPECT_EQ(quarters(0.6F), (std::array{-1, -1, -1, -1}));

  wear(describe({zoneOf(glm::vec3(0.3F), {.pattern = MYR_PATTERN_TEXTURE, .pattern_texture = decal.texture})}));
  app::call(myrDestroyTexture, renderer, decal.texture);
  picture = studio.frame(frontCamera());
  EXPECT_EQ(quarters(0.75F), (std::array{0, 1, 2, -1}));
}

TEST_P(Paint, ComesFromTextAndOutlivesItsArtSet) {
  const auto load = [](void* /*user*/, const char* /*name*/, MyrImage* image, MyrError* /*error*/) {
    static constexpr std::array<std::uint8_t, 8> kTwoBlue{0, 0, 255, 255, 0, 0, 255, 255};
    *image = {.width = 2, .height = 1, .texels = kTwoBlue.data()};
    return MYR_SUCCESS;
  };
  const MyrArtSetDesc wanted{.struct_size = sizeof wanted, .renderer = renderer, .images = {.load = load}};
  auto* art = app::get<MyrArtSet*>(myrCreateArtSet, &wanted);
  const std::string_view text =
      R"({"mask": {"image": "blue"}, "zones": [{"color": "#ff0000", "mask": "blue"}], "decals": [
      {"shape": "ring", "position": [0, 0.5, 0], "size": 0.8, "color": "#00ff00"},
      {"image": "blue", "position": [0, -0.5, 0], "size": 0.5},
      {"position": [0, 0, 0], "size": 4, "color": "#000000", "opacity": 0}]})";
  const MyrLiveryFile source{.struct_size = sizeof source, .text = text.data(), .size = text.size()};
  std::vector zones(MYR_MAX_ZONES, MyrZone{.struct_size = sizeof(MyrZone)});
  std::vector decals(MYR_MAX_DECALS, MyrDecal{.struct_size = sizeof(MyrDecal)});
  wear(app::get<MyrLiveryDesc>(myrReadLivery, art, &source, zones.data(), decals.data()));
  myrDestroyArtSet(art);
  EXPECT_EQ(myrDestroyTexture(renderer, decals[0].texture, nullptr), MYR_ERROR_STALE_ID);

  const app::Picture picture = studio.frame(frontCamera());
  EXPECT_EQ(hueOf(colorAt(picture, {0.0F, 0.5F})), 0);
  EXPECT_EQ(hueOf(colorAt(picture, {0.325F, 0.5F})), 1);
  EXPECT_EQ(hueOf(colorAt(picture, {0.4F, -0.5F})), 2) << "the image is twice as wide as it is high";
  EXPECT_EQ(hueOf(colorAt(picture, {0.6F, -0.5F})), 0);
}

TEST_P(Paint, LayersItsDecalsInOrder) {
  const std::array colors{kRed, kGreen, kBlue};
  std::vector<MyrDecal> decals;
  decals.reserve(11);
  for (std::size_t i = 0; i < 9; ++i)
    decals.push_back(decalOf(colors.at(i % 3), {0.0F, 0.5F}, 0.95F - (0.1F * static_cast<float>(i))));
  decals.push_back(decalOf(kRed, {0.6F, -0.5F}, 0.3F));
  decals.back().mirrored = true;
  decals.push_back(decalOf(kGreen, {0.0F, -0.5F}, 0.3F));
  decals.back().normal[2] = -1.0F;
  const app::Picture picture = wear(describe({}, decals));
  for (int i = 0; i < 9; ++i)
    EXPECT_EQ(hueOf(colorAt(picture, {0.45F - (0.05F * static_cast<float>(i)), 0.5F})), i % 3) << i;
  EXPECT_EQ(hueOf(colorAt(picture, {0.6F, -0.5F})), 0);
  EXPECT_EQ(hueOf(colorAt(picture, {-0.6F, -0.5F})), 0);
  EXPECT_EQ(hueOf(colorAt(picture, {0.0F, -0.5F})), -1) << "it faces the other way";
}

TEST_P(Paint, GivesPatternsAndWearTheirShares) {
  for (const MyrPattern pattern : {MYR_PATTERN_CAMOUFLAGE, MYR_PATTERN_DIGITAL, MYR_PATTERN_STRIPES}) {
    const app::Picture picture = wear(describe({zoneOf(kRed, {.pattern = pattern,
                                                              .pattern_size = 0.3333F,
                                                              .pattern_color_count = 2,
                                                              .pattern_colors = {{0, 0.8F, 0}, {0, 0, 0.8F}}})}));
    for (int hue = 0; hue < 3; ++hue) EXPECT_NEAR(shareOfHue(picture, hue), 0.33, 0.13) << pattern << ", " << hue;
  }
  const app::Picture checks = wear(describe(
      {zoneOf(kRed, {.pattern = MYR_PATTERN_CHECKS, .pattern_color_count = 1, .pattern_colors = {{0, 0.8F, 0}}})}));
  EXPECT_EQ(hueOf(colorAt(checks, {0.5F, 0.5F})), 0);
  EXPECT_EQ(hueOf(colorAt(checks, {0.5F, -0.5F})), 1);
  for (const float share : {0.2F, 0.7F}) {
    EXPECT_NEAR(shareOfHue(wear(describe({zoneOf(kRed, {.wear = share, .wear_size = 0.2F})})), 0), 1.0F - share, 0.1);
  }
}

TEST_P(Paint, StaysOnTheSurfaceAsItMovesAndCoarsens) {
  const MyrTransform shifted = app::toTransform(glm::translate(glm::dmat4(1.0), {0.5, 0.0, 0.0}));
  const app::Picture coarse = wear(
      describe(
          {zoneOf(kRed,
                  {.wear = 0.2F, .pattern = MYR_PATTERN_CAMOUFLAGE, .pattern_size = 0.4F, .pattern_color_count = 1})},
          {decalOf(kBlue, {0.0F, 0.0F}, 0.4F)}),
      &shifted);
  EXPECT_EQ(hueOf(colorAt(coarse, {-0.5F, 0.0F})), 2);
  const std::uint64_t few = studio.stats.view.drawn_triangles;

  const MyrTransform far_off = app::toTransform(glm::translate(glm::dmat4(1.0), {5.0e4, 0.0, 0.0}));
  studio.renderer.move({&far_off, 1});
  studio.renderer.setLook({.pipeline = GetParam(), .pixel_error = 0.0F});
  MyrCamera camera = frontCamera();
  camera.position[0] = 5.0e4;
  EXPECT_LT(meanColorDifference(studio.settled(camera), coarse), 0.2);
  EXPECT_GT(studio.stats.view.drawn_triangles, 8 * few);
}

TEST_P(Paint, OfAThousandLiveriesAddsNoDraw) {
  wear(describe({zoneOf(glm::vec3(0.3F))}));
  const std::uint32_t draws = studio.stats.view.draw_calls;
  const auto centerOf = [](int i) { return ((glm::vec2(glm::ivec2(i % 32, i / 32)) + 0.5F) / 16.0F) - 1.0F; };
  for (int i = 0; i < 1024; ++i) {
    const MyrTransform place =
        app::toTransform(glm::scale(glm::translate(glm::mat4(1.0F), {centerOf(i), 1.0F}), glm::vec3(1.0F / 32)));
    const MyrInstanceDesc desc{.struct_size = sizeof desc, .asset = studio.asset, .world_from_mesh = &place};
    const std::vector zones{zoneOf(std::array{kRed, kGreen, kBlue}.at(static_cast<std::size_t>(i % 3)))};
    const MyrLiveryDesc own = describe(zones);
    app::call(myrPaintInstance, renderer, app::get<MyrInstanceId>(myrAddInstance, renderer, &desc),
              app::get<MyrLiveryId>(myrCreateLivery, renderer, &own), nullptr);
    if (i % 300 == 0) studio.frame(frontCamera());  // so that the GPU's buffer has to grow
  }
  const app::Picture picture = studio.frame(frontCamera());
  for (int i = 0; i < 1024; ++i) ASSERT_EQ(hueOf(colorAt(picture, centerOf(i))), i % 3) << i;
  EXPECT_EQ(studio.stats.view.draw_calls, draws);
}

TEST_P(Paint, RefusesMistakesByNameAndKeepsWhatItHad) {
  const app::Picture before = wear(describe({zoneOf(kRed)}));
  const auto refusal = [&](const MyrLiveryDesc& desc) {
    return errorOf([&] { app::call(myrSetLivery, renderer, livery, &desc); });
  };
  EXPECT_TRUE(mentions(refusal(describe({zoneOf(kBlue), zoneOf(kBlue, {.wear = 2.0F})})), {"zone 1", "wear"}));
  EXPECT_TRUE(mentions(refusal(describe({zoneOf(kBlue, {.mask_channel = MYR_CHANNEL_RED})})), {"zone 0", "no mask"}));
  EXPECT_TRUE(mentions(refusal(describe({}, {decalOf(kBlue, {NAN, 0.0F}, 1.0F)})), {"decal 0", "position"}));
  EXPECT_TRUE(mentions(refusal(describe({}, {decalOf(kBlue, {}, 0.0F)})), {"decal 0", "width"}));
  EXPECT_TRUE(mentions(refusal(describe({}, {}, makeTexture(MYR_IMAGE_COLOR, {}))), {"mask", "data"}));
  EXPECT_TRUE(mentions(refusal(describe({}, {}, {77})), {"texture", "stale"}));
  EXPECT_EQ(studio.frame(frontCamera()).color, before.color);
}

TEST_P(Paint, IsPlacedByPicking) {
  const MyrTransform shifted = app::toTransform(glm::translate(glm::dmat4(1.0), {3.0, 0.0, 0.0}));
  wear(describe({zoneOf(kRed)}), &shifted);
  const MyrTransform turned = app::toTransform(glm::rotate(glm::dmat4(1.0), std::atan(0.75), {0.0, 1.0, 0.0}));
  studio.renderer.move({&turned, 1});
  const auto pickAt = [&](std::uint32_t x, std::uint32_t y) {
    MyrDrawDesc& settings = studio.renderer.settings();
    settings.pick = true;
    settings.pick_pixel[0] = x;
    settings.pick_pixel[1] = y;
    EXPECT_EQ(hueOf(colorAt(studio.frame(frontCamera()), {0.0F, 0.0F})), 0);
    return app::get<MyrPick>(myrGetPick, renderer, settings.view);
  };
  EXPECT_EQ(pickAt(1, 64).instance.value, 0U);
  const MyrPick pick = pickAt(95, 31);
  const float x = 31.5F / 64.0F;
  EXPECT_EQ(pick.instance.value, plate.value);
  EXPECT_EQ(pick.material, 1U);
  EXPECT_NEAR(pick.position[1], 32.5 / 64.0, 1.0e-3);
  EXPECT_NEAR(pick.position[2], -0.75 * x, 1.0e-3);
  EXPECT_NEAR(pick.normal[0], 0.6F, 1.0e-2F);
  EXPECT_NEAR(pick.paint_position[0], 3.0F + (x / 0.8F), 1.0e-3F);
  EXPECT_NEAR(pick.paint_normal[2], 1.0F, 1.0e-2F);

  app::call(myrRemoveInstance, renderer, plate);
  studio.renderer.addScene(studio.asset, app::Contents(myrGetAssetContents(built.asset.get())));
  EXPECT_EQ(app::get<MyrPick>(myrGetPick, renderer, studio.renderer.settings().view).instance.value, 0U);
}

}  // namespace
}  // namespace test::this_file
