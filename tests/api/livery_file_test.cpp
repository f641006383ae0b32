// What a host sees of myriad/livery_file.h. tests/apps/livery_test.cpp has every key, and every mistake.
#include <myriad/handles.hpp>

#include <cmath>

#include "common/failure.h"
#include "common/json.h"
#include "support/files.h"

namespace test::this_file {
namespace {

constexpr std::string_view kLivery = R"({
  "mask": {"image": "logo.png", "uv_set": 1},
  "zones": [{"material": "hull", "mask": "red", "color": "#ff8000", "wear": 0.3}],
  "decals": [{"image": "logo.png", "position": [1, 2, 3], "size": 0.5},
             {"shape": "stripe", "position": [0, 0, 0], "size": 0.1, "color": "#000000", "opacity": 0},
             {"image": "logo.png", "position": [0, 0, 0], "size": [2, 2]}]})";

class LiveryText : public testing::Test {
 protected:
  /// It has one image, of three texels by one.
  static MyrResult load(void* user, const char* name, MyrImage* image, MyrError* /*error*/) {
    static constexpr std::array<std::uint8_t, 12> kTexels{};
    if (std::string_view(name) != "logo.png") return MYR_ERROR_IO;
    *image = {.width = 3, .height = 1, .texels = kTexels.data()};
    ++static_cast<LiveryText*>(user)->loads;
    return MYR_SUCCESS;
  }

  static void release(void* user, MyrImage* /*image*/) { ++static_cast<LiveryText*>(user)->releases; }

  static MyrArtSet* makeSet(const MyrImageLoader& images) {
    const MyrArtSetDesc wanted{.struct_size = sizeof wanted, .images = images};
    return app::get<MyrArtSet*>(myrCreateArtSet, &wanted);
  }

  MyrResult read(std::string_view text) {
    const MyrLiveryFile source{.struct_size = sizeof source, .text = text.data(), .size = text.size()};
    return myrReadLivery(set.get(), &source, zones.data(), decals.data(), &desc, &error);
  }

  app::Json written() { return app::Json::parse(app::get<const char*>(myrWriteLivery, set.get(), &desc)); }

  std::string refusal() {
    const char* text = "";
    EXPECT_EQ(myrWriteLivery(set.get(), &desc, &text, &error), MYR_ERROR_INVALID_ARGUMENT);
    EXPECT_EQ(text, nullptr);
    return error.message;
  }

  int loads = 0;
  int releases = 0;
  myriad::ArtSet set{makeSet({load, release, this})};
  std::array<MyrZone, MYR_MAX_ZONES> zones{{{.struct_size = sizeof(MyrZone)}}};
  std::array<MyrDecal, MYR_MAX_DECALS> decals{{{.struct_size = sizeof(MyrDecal)}}};
  MyrLiveryDesc desc{.struct_size = sizeof desc};
  MyrError error{};
};

TEST_F(LiveryText, GivesStructsAndMakesEachPieceOfArtOnce) {
  for (int i = 0; i < 2; ++i) ASSERT_EQ(read(kLivery), MYR_SUCCESS) << error.message;
  ASSERT_EQ(desc.decal_count, 3U);
  EXPECT_STREQ(desc.zones[0].material_name, "hull");
  EXPECT_EQ(desc.decals[0].size[0], 1.5F);
  EXPECT_EQ(desc.decals[1].size[0], 0.4F);
  EXPECT_GT(desc.decals[1].color[3], 0.0F) << "clear black would be opaque white";
  EXPECT_EQ(desc.decals[0].texture.value, desc.decals[2].texture.value);

  ASSERT_EQ(myrGetArtCount(set.get()), 3U);
  const auto mask = app::get<MyrArt>(myrGetArt, set.get(), 0U);
  EXPECT_STREQ(mask.image, "logo.png");
  EXPECT_EQ(mask.kind, MYR_IMAGE_DATA);
  EXPECT_EQ(mask.texture.value, desc.mask.value);
  EXPECT_STREQ(app::get<MyrArt>(myrGetArt, set.get(), 2U).shape, "stripe");
  EXPECT_EQ(loads, 2) << "as data, and as colour";
  EXPECT_EQ(releases, 2);
}

TEST_F(LiveryText, IsWrittenAsItWasReadWithOrWithoutItsImages) {
  const auto sorted = [](const app::Json& json) { return nlohmann::json(json); };
  for (int i = 0; i < 2; ++i) {
    ASSERT_EQ(read(kLivery), MYR_SUCCESS) << error.message;
    EXPECT_EQ(sorted(written()), sorted(app::Json::parse(kLivery)));
    set.reset(makeSet({}));
  }
}

TEST_F(LiveryText, TakesEditsWhoseZerosAreDefaults) {
  ASSERT_EQ(read("\xEF\xBB\xBF{}\r\n"), MYR_SUCCESS) << error.message;
  MyrArt number{.struct_size = sizeof number, .shape = "42"};
  app::call(myrAddArt, set.get(), &number);
  decals.at(desc.decal_count++) = {.struct_size = sizeof(MyrDecal), .texture = number.texture, .size = {1, 2}};
  zones.at(desc.zone_count++) = {.struct_size = sizeof(MyrZone), .material_name = "\"é\"\n", .roughness = 0.5F};
  EXPECT_EQ(written(), app::Json::parse(R"({"zones": [{"material": "\"é\"\n", "color": "#000000"}],
      "decals": [{"shape": "42", "position": [0, 0, 0], "size": [1, 2], "roughness": 0}]})"));
}

TEST_F(LiveryText, IsNotWrittenIfItCouldNotBeRead) {
  ASSERT_EQ(read(kLivery), MYR_SUCCESS);
  decals[1].position[2] = std::nanf("");
  EXPECT_TRUE(mentions(refusal(), {"decals[1].position[2]: must be a number", "nan"}));
  decals[0].texture = {99};
  EXPECT_TRUE(mentions(refusal(), {"decals[0]: ", "myrAddArt"}));
  zones[0].material_name = "caf\xE9";
  EXPECT_TRUE(mentions(refusal(), {"zones[0]: ", "not UTF-8"}));
  zones[0].pattern_color_count = 4;
  EXPECT_TRUE(mentions(refusal(), {"zones[0]: ", "at most 3"}));
}

TEST_F(LiveryText, ChangesNothingOnAMistakeAndSaysWhereItIs) {
  ASSERT_EQ(read(kLivery), MYR_SUCCESS);
  const app::Json before = written();
  std::string keys = "{";
  for (int i = 0; i < 100; ++i) keys += app::formatted("\"{}\": 0,", i);
  const std::vector<std::array<std::string, 2>> cases{
      {R"({"zones": [{"color": "#000000"}, {"color": 1}]})", "zones[1].color: must be a colour"},
      {R"({"decals": [{"shape": "a\nb"}]})", R"(decals[0].shape: there is no shape "a\nb")"},
      {R"({"a\nb": 0})", R"(a\nb: unknown key)"},
      {"{\"zones\": [{\"material\": \"caf\xE9\"}]}", "zones[0].material: line 1: not valid JSON: it is not UTF-8"},
      {std::string("{\0}\0", 4), "not UTF-8"},
      {"{}\n{}", "line 2: not valid JSON"},
      {std::string(100000, '['), "nested too deeply"},
      {keys, "more than 64 keys"},
      {std::string(17U << 20U, ' '), "larger than 16 MiB"},
  };
  for (const auto& [text, said] : cases) {
    EXPECT_EQ(read(text), MYR_ERROR_BAD_DATA) << said;
    EXPECT_TRUE(mentions(error.message, {said}));
  }
  EXPECT_EQ(read(R"({"mask": {"image": "none.png"}})"), MYR_ERROR_IO);
  EXPECT_STREQ(error.message, "mask.image: cannot load none.png");
  EXPECT_EQ(written(), before);
}

}  // namespace
}  // namespace test::this_file
