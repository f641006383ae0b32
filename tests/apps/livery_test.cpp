#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <filesystem>
#include <numbers>
#include <set>

#include "common/failure.h"
#include "common/json.h"
#include "common/picture.h"
#include "paint/livery_file.h"
#include "paint/random_liveries.h"
#include "support/shapes.h"

namespace test::this_file {
namespace {

using app::formatted;
using app::Livery;

constexpr const char* kEveryKey = R"({
  "mask": {"image": "art/logo.png", "uv_set": 1},
  "zones": [
    {"color": "#ff8000"},
    {"material": "hull", "mask": "green", "color": [0.1, 0.2, 0.3], "metallic": 1, "roughness": 0.25, "wear": 0.3,
     "wear_size": 0.02, "seed": 7,
     "pattern": {"kind": "stripes", "colors": ["#000000", [1, 1, 0.123]], "size": 0.5, "direction": [1, 0, 0]}},
    {"color": "#010203", "pattern": {"kind": "image", "shape": "hexagon"}}
  ],
  "decals": [
    {"image": "art/logo.png", "position": [1, 2, 3], "size": 0.5},
    {"shape": "42", "position": [0, 0, -1], "normal": [0, 0, -1], "up": [1, 0, 0], "size": [3, 2], "depth": 0.1,
     "color": "#FFFF00", "opacity": 0.5, "metallic": 0.75, "roughness": 0.1, "mirrored": true},
    {"position": [0, 0, 0], "size": 1}
  ]
})";

class LiveryFile : public testing::Test {
 protected:
  LiveryFile() {
    folder.write("art/logo.png", app::encodePng({.size = {2, 1}, .color = {{255, 0, 0, 255}, {0, 0, 255, 255}}}));
  }

  [[nodiscard]] Livery read(const std::string& json) const { return app::readLivery(folder.write("a.json", json)); }
  [[nodiscard]] std::string errorIn(const std::string& json) const {
    return errorOf([&] { return read(json); });
  }

  Folder folder;
};

/// With no art or path, which differ from one reading to the next.
Livery numbersOf(Livery livery) {
  livery.path.clear();
  livery.mask.reset();
  for (app::Zone& zone : livery.zones) zone.pattern.image.reset();
  for (app::Decal& decal : livery.decals) decal.art.reset();
  return livery;
}

TEST_F(LiveryFile, ReadsEveryKey) {
  const Livery livery = read(kEveryKey);
  ASSERT_EQ(livery.zones.size(), 3U);
  ASSERT_EQ(livery.decals.size(), 3U);
  EXPECT_EQ(livery.mask_uv_set, 1U);
  EXPECT_EQ(livery.mask, livery.decals[0].art) << "an image is read once";
  EXPECT_EQ(livery.mask->texels, (std::vector<glm::u8vec4>{{255, 0, 0, 255}, {0, 0, 255, 255}}));
  EXPECT_LT(glm::distance(livery.zones[0].color, {1.0F, 0.21586F, 0.0F}), 1.0e-5F);
  EXPECT_EQ(livery.zones[1], (app::Zone{"hull",
                                        MYR_CHANNEL_GREEN,
                                        {0.1F, 0.2F, 0.3F},
                                        1.0F,
                                        0.25F,
                                        0.3F,
                                        0.02F,
                                        7,
                                        {MYR_PATTERN_STRIPES, {{0, 0, 0}, {1, 1, 0.123F}}, 0.5F, {1, 0, 0}}}));
  EXPECT_EQ(livery.zones[2].pattern.image->shape, "hexagon");
  EXPECT_EQ(livery.decals[0].fullSize(), glm::vec2(1.0F, 0.5F)) << "the image is twice as wide as it is high";
  EXPECT_EQ(numbersOf(livery).decals[1],
            (app::Decal{nullptr, {0, 0, -1}, {0, 0, -1}, {1, 0, 0}, {3, 2}, 0.1F, {1, 1, 0}, 0.5F, 0.75F, 0.1F, true}));
  EXPECT_EQ(livery.decals[2].art, nullptr);
}

TEST_F(LiveryFile, SurvivesBeingWrittenToAnotherFolder) {
  const Livery livery = read(kEveryKey);
  std::filesystem::create_directory(folder / "out");
  app::writeLivery(livery, folder / "out/b.json");
  const std::string text = readBytes(folder / "out/b.json");
  EXPECT_TRUE(mentions(text, {R"("../art/logo.png")", R"("wear": 0.3,)"}));
  EXPECT_EQ(app::compactJson(app::Json::parse(text).at("zones").at(0)), R"({"color":"#ff8000"})");
  const Livery again = app::readLivery(folder / "out/b.json");
  EXPECT_EQ(numbersOf(again), numbersOf(livery));
  EXPECT_EQ(again.mask->path, livery.mask->path);
  EXPECT_EQ(again.decals[1].art->shape, "42");
}

TEST(LiveryColors, KeepEverySrgbValue) {
  for (int i = 0; i < 256; ++i) EXPECT_EQ(app::linearToSrgb(app::srgbToLinear(glm::ivec3(i))).r, i);
}

TEST_F(LiveryFile, NamesTheKeyAndTheCauseOfAMistake) {
  const auto zone = [](const char* keys) {
    return formatted(R"({{"zones": [{{"color": "#000000"}}, {{"color": "#000000", {}}}]}})", keys);
  };
  const auto decal = [](const char* keys) {
    return formatted(R"({{"decals": [{{"position": [0, 0, 0], "size": 1, {}}}]}})", keys);
  };
  std::string crowd = R"({"decals": [{})";
  for (int i = 0; i < MYR_MAX_DECALS; ++i) crowd += ", {}";
  folder.write("text.png", "not a picture");

  const std::vector<std::array<std::string, 3>> cases{
      {"[]", "must be an object", "not []"},
      {R"({"zone": []})", "zone: unknown key", "zones, decals, mask"},
      {R"({"zones": {}})", "zones: must be a list", "not {}"},
      {R"({"zones": [{}]})", "zones[0].color: ", "missing"},
      {R"({"zones": [{"color": "red"}]})", "zones[0].color: ", R"("#rrggbb")"},
      {R"({"zones": [{"color": "#12345g"}]})", "zones[0].color: ", "#12345g"},
      {R"({"zones": [{"color": [255, 0, 0]}]})", "zones[0].color[0]: ", "from 0 to 1, not 255"},
      {zone(R"("roughness": 1.5)"), "zones[1].roughness: ", "from 0 to 1, not 1.5"},
      {zone(R"("roughness": "high")"), "zones[1].roughness: ", R"(a number from 0 to 1, not "high")"},
      {zone(R"("colour": 1)"), "zones[1].colour: unknown key", "color"},
      {zone(R"("color": "#ffffff")"), "zones[1].color: ", "twice"},
      {zone(R"("seed": 1.5)"), "zones[1].seed: ", "whole number"},
      {zone(R"("mask": "red")"), "zones[1].mask: ", "no mask image"},
      {zone(R"("pattern": {"kind": "tartan"})"), "zones[1].pattern.kind: ", "camouflage"},
      {zone(R"("pattern": {"kind": "checks"})"), "zones[1].pattern.colors: ", "missing"},
      {zone(R"("pattern": {"kind": "image"})"), "zones[1].pattern: ", "needs an image"},
      {decal(R"("normal": [0, 0, 0])"), "decals[0].normal: ", "zero"},
      {decal(R"("normal": [0, 1])"), "decals[0].normal: ", "must list 3, not 2"},
      {decal(R"("up": [0, 0, -2])"), "decals[0].up: ", "along the normal"},
      {decal(R"("depth": 0)"), "decals[0].depth: ", "not 0"},
      {decal(R"("mirrored": 1)"), "decals[0].mirrored: ", "true or false"},
      {decal(R"("shape": "skull")"), "decals[0].shape: ", "star, circle"},
      {decal(R"("shape": "star", "image": "art/logo.png")"), "decals[0].shape: ", "not both"},
      {decal(R"("image": "art/none.png")"), "decals[0].image: ", "art/none.png"},
      {decal(R"("image": "text.png")"), "decals[0].image: ", "text.png"},
      {crowd + "]}", "decals: ", "0 to 64, not 65"},
      {"", "not valid JSON", "empty"},
      {"{\"zones\": [\n{},\n{\"wear\": 1 \"seed\": 2}]}", "zones[1]: line 3: not valid JSON", "comma"},
      {"{\"zones\": [\n{\"wear\": 1.e}]}", "zones[0].wear: line 2: not valid JSON", "number"},
      {"{\"zones\": [\n{},\n]}", "zones", "line 3: not valid JSON"},
      {R"({"zones": [)", "at its end: not valid JSON", "bracket"},
      {R"({"zones)", "line 1: not valid JSON", "closing quote"},
  };
  for (const auto& [json, place, cause] : cases) {
    EXPECT_TRUE(mentions(errorIn(json), {folder / ("a.json: " + place), cause})) << json;
  }
  EXPECT_TRUE(mentions(errorOf([&] { return app::readLivery(folder / "none.json"); }), {"none.json", "cannot open"}));
}

TEST_F(LiveryFile, ListsTheMaterialsWhenAZoneNamesAnother) {
  app::Contents contents;
  contents.materials = {{.name = "body"}, {.name = ""}, {.name = "body"}};
  std::string warnings;
  const MyrLog log{.write = [](void* text, const char* line) { *static_cast<std::string*>(text) += line; },
                   .user = &warnings};
  app::warnOfMissingMaterials(read(R"({"zones": [{"color": "#000000"}, {"material": "1", "color": "#000000"},
                                                 {"material": "hull", "color": "#000000"}]})"),
                              contents, log);
  EXPECT_EQ(warnings, folder / R"(a.json: zones[2].material: the model has no material "hull"; it has body, 1)");
}

TEST(LiveryShapes, CoverWhatTheirGeometrySays) {
  const auto cover = [](const char* name) {
    const app::SharedArt art = app::makeShape(name);
    double sum = 0.0;
    for (const glm::u8vec4& texel : art->texels) sum += texel.a / 255.0;
    return sum / static_cast<double>(art->texels.size());
  };
  EXPECT_NEAR(cover("circle") / cover("diamond"), std::numbers::pi / 2.0, 0.01);
  EXPECT_NEAR(cover("hexagon") / cover("diamond"), 3.0 * std::sqrt(3.0) / 4.0, 0.01);
  EXPECT_NEAR(cover("18"), (cover("1") + cover("8")) / 2.0, 0.01);
  for (const std::string& name : app::shapeNames()) EXPECT_GT(cover(name.c_str()), 0.1) << name;
}

TEST(Wearers, AreRootNodesAndPaintInTheirOwnSpace) {
  const Mesh cube = makeCube(1);
  const MyrTriangleMesh mesh{.struct_size = sizeof mesh,
                             .vertex_count = static_cast<std::uint32_t>(cube.positions.size()),
                             .triangle_count = static_cast<std::uint32_t>(cube.triangles.size()),
                             .positions = &cube.positions.front().x,
                             .indices = &cube.triangles.front().x};
  const auto nodeAt = [](std::uint32_t parent, bool shown, const glm::dvec3& offset) {
    MyrNode node{
        .struct_size = sizeof node, .parent = parent, .mesh = shown ? 0 : MYR_NONE, .lens = MYR_NONE, .skin = MYR_NONE};
    const glm::dmat4 matrix = glm::translate(glm::dmat4(1.0), offset);
    std::copy_n(glm::value_ptr(matrix), 16, node.parent_from_node);
    return node;
  };
  const std::array nodes{nodeAt(MYR_NONE, false, {9, 9, 9}), nodeAt(MYR_NONE, false, {100, 0, 0}),
                         nodeAt(MYR_NONE, true, {200, 0, 0}), nodeAt(1, true, {0, 2, 0}), nodeAt(3, true, {0, 0, 3})};
  const MyrSourceDesc desc{
      .struct_size = sizeof desc, .mesh_count = 1, .node_count = nodes.size(), .meshes = &mesh, .nodes = nodes.data()};
  const Built built(myriad::Source(app::get<MyrSource*>(myrCreateSource, &desc)));
  const app::Wearers wearers(built.asset.get(), app::Contents(myrGetAssetContents(built.asset.get())));

  ASSERT_EQ(wearers.all.size(), 2U);
  ASSERT_EQ(wearers.parts.size(), 3U);
  EXPECT_EQ(wearers.all[0].min, glm::vec3(-1, 1, -1));
  EXPECT_EQ(wearers.all[0].max, glm::vec3(1, 3, 4));
  EXPECT_EQ(wearers.parts[0].wearer, 1U);
  EXPECT_EQ(app::toMatrix(wearers.parts[0].paint_from_mesh), glm::dmat4(1.0));
  EXPECT_EQ(wearers.parts[2].wearer, 0U);
  EXPECT_EQ(glm::make_vec3(wearers.parts[2].paint_from_mesh.translation), glm::dvec3(0, 2, 3));
}

TEST_F(LiveryFile, HoldsRandomLiveriesThatVaryAndFitTheirWearer) {
  app::Contents contents;
  contents.materials = {{.name = "body"}, {.name = "trim"}, {.alpha_mode = MYR_ALPHA_BLEND, .name = "glass"}};
  const app::Wearer wearer{.min = {100, 0, -20}, .max = {140, 30, 60}};
  const app::RandomLiveries random(contents);
  std::set<std::string> files;
  for (std::uint32_t seed = 0; seed < 8; ++seed) {
    const Livery livery = random.make(seed, wearer);
    EXPECT_EQ(random.make(seed, wearer), livery);
    EXPECT_NE(livery.zones.at(0).pattern.kind, MYR_PATTERN_NONE);
    EXPECT_GT(livery.zones.at(0).wear, 0.0F);
    EXPECT_NE(livery.zones.at(1).material, "glass");
    EXPECT_EQ(livery.decals.size(), 8U);
    for (const app::Decal& decal : livery.decals) {
      EXPECT_EQ(glm::clamp(decal.position, wearer.min, wearer.max), decal.position);
      EXPECT_NEAR(decal.size.y, 9.0F, 4.0F);
    }
    app::writeLivery(livery, folder / "a.json");
    EXPECT_EQ(numbersOf(app::readLivery(folder / "a.json")), numbersOf(livery));
    files.insert(readBytes(folder / "a.json"));
  }
  EXPECT_EQ(files.size(), 8U);
}

}  // namespace
}  // namespace test::this_file
