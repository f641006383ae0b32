#include "cli/cli.h"
#include "import/image_files.h"

#include <cstring>

#include "common/json.h"
#include "import/import.h"

namespace test::this_file {
namespace {

TEST_F(Cli, BuildsDescribesAndVerifies) {
  ASSERT_EQ(run("build ball.ply -o ball.myr --threads 1"), 0) << err;
  ASSERT_EQ(run("info ball.myr --json"), 0) << err;
  EXPECT_EQ(number(out, "source_triangles"), 12 * 24 * 24);
  EXPECT_EQ(number(out, "scene_triangles"), 12 * 24 * 24);
  EXPECT_EQ(number(out, "meshes"), 1);
  EXPECT_EQ(number(out, "root_clusters"), 1);
  EXPECT_EQ(number(out, "geometry_bytes"), readBytes(folder / "ball.myr").size());
  EXPECT_TRUE(mentions(out, {R"("levels")", R"("clusters")", R"("clips": [])"}));
  EXPECT_EQ(app::Json::parse(out).at("bounds"), app::Json::parse(R"({"min": [-1, -1, -1], "max": [1, 1, 1]})"));
  EXPECT_EQ(run("verify ball.myr"), 0) << err;
  EXPECT_EQ(run("build ball.ply -o ball.glb"), 2);
  EXPECT_TRUE(mentions(err, {"ball.glb", "export"}));
}

TEST_F(Cli, BuildsAgainForEachOption) {
  folder.write("a.obj", "v 0 0 0\nv 1000 0 0\nv 0 0 3000\nf 1 2 3\n");
  const std::vector<std::array<const char*, 3>> cases{{"", "/bounds/max", "[1000, 0, 3000]"},
                                                      {"--scale 0.001", "/bounds/max", "[1, 0, 3]"},
                                                      {"--scale 0.001 --up Z", "/bounds/max", "[1, 3, 0]"},
                                                      {"--up -x", "/bounds/min", "[0, -1000, 0]"},
                                                      {"--pieces", "/joints", "1"},
                                                      {"--no-foliage", "/foliage_meshes", "0"}};
  for (const auto& [options, place, expected] : cases) {
    ASSERT_EQ(run(app::formatted("info a.obj --json {}", options)), 0) << err;
    EXPECT_EQ(app::Json::parse(out).at(app::Json::json_pointer(place)), app::Json::parse(expected)) << options;
  }
  for (const char* arguments : {"a.obj --up w", "a.obj --scale 0", "a.obj --foliage --no-foliage", "a.myr --foliage",
                                "demo:valley --pieces", "a.obj --demo-size 2"}) {
    EXPECT_EQ(run(app::formatted("info {}", arguments)), 2) << arguments;
  }
  for (const char* arguments : {"demo:box --demo-size 2", "demo:valley --demo-count 2"}) {
    EXPECT_EQ(run(app::formatted("render {} -o a.png", arguments)), 2) << arguments;
    EXPECT_TRUE(mentions(err, {"applies to"}));
  }
}

TEST_F(Cli, ExportsTheCutThatWasAskedFor) {
  const auto exported = [&](const std::string& file, const std::string& limit) {
    EXPECT_EQ(run("export ball.ply -o " + file + " " + limit), 0) << err;
    const std::size_t triangles = myr::import::importModel(folder / file, {}).meshes.at(0).triangles.size();
    EXPECT_EQ(number(out, "triangles"), triangles);
    return triangles;
  };
  EXPECT_EQ(exported("a.glb", ""), 12U * 24 * 24);
  const std::size_t within_error = exported("a.ply", "--error 0.03");
  EXPECT_LE(number(out, "error"), 0.03);
  EXPECT_LT(within_error, 12U * 24 * 12);
  EXPECT_EQ(exported("a.ply", "--triangles " + std::to_string(within_error)), within_error);
  EXPECT_LT(exported("a.ply", "--triangles " + std::to_string(within_error - 1)), within_error);
  EXPECT_LE(exported("a.glb", "--triangles 1"), 128U);
}

TEST_F(Cli, AnimatesTheMechs) {
  const std::string mechs = " demo:mechs --demo-size 0.01 --demo-count 3 ";
  const std::string view = mechs + "--camera close --size 96x64 --samples 1 --no-liveries ";
  const auto exported = [&](const std::string& pose) {
    EXPECT_EQ(run("export" + mechs + "--triangles 5000 -o a.ply " + pose), 0) << err;
    return readBytes(folder / "a.ply");
  };
  EXPECT_NE(exported(""), exported("--time 2"));
  EXPECT_NE(exported("--clip walk --time 2"), exported("--clip run --time 2"));
  EXPECT_EQ(run("render" + view + "-o a.png --clip dance"), 1);
  EXPECT_TRUE(mentions(err, {"demo:mechs", "dance", "walk", "recoil"}));
  EXPECT_EQ(run("render ball.ply -o a.png --clip walk"), 1);
  EXPECT_TRUE(mentions(err, {"ball.ply", "walk", "none"}));

  const auto drawn = [&](const std::string& renderer) {
    EXPECT_EQ(run("bench" + view + "--frames 2 --json --validate " + renderer), 0) << err;
    EXPECT_EQ(number(out, "instances"), 1 + (3 * 5));
    return number(out, "drawn_triangles");
  };
  const double whole = drawn("--reference --shadows");
  EXPECT_LT(drawn("--reference-lods"), whole / 2);
  EXPECT_LT(drawn("--compare 0.2 --counts"), whole / 2);
  EXPECT_GT(number(out, "mean"), 0.0);
  EXPECT_LT(number(out, "visible_triangles"), number(out, "covered_pixels"));

  // They move on while they are timed, and the pictures that are compared must still be of one moment.
  const std::string bench = "bench" + mechs + "--size 96x64 --frames 2 --reference --json ";
  ASSERT_EQ(run(bench + "--cameras close,parade --compare reference --orbit 90"), 0) << err;
  EXPECT_TRUE(mentions(out, {R"("camera": "close")", R"("camera": "parade")", "total_ms_p99"}));
  EXPECT_EQ(number(out, "mean"), 0.0);
  for (const char* options : {"--compare truth", "--cameras close --camera close", "--orbit 5 --path"}) {
    EXPECT_EQ(run(bench + options), 2) << options;
  }
}

TEST_F(Cli, RendersColourDepthAndStatistics) {
  for (const std::string renderer : {"", "--reference"}) {
    ASSERT_EQ(run("render ball.ply -o a.png --depth a.pfm --stats a.json --size 65x49 --eye 0,0.5,-3 --target 0,0.5,0 "
                  "--validate " +
                  renderer),
              0)
        << err;
    EXPECT_TRUE(readBytes(folder / "a.png").starts_with("\x89PNG"));
    const std::string pfm = readBytes(folder / "a.pfm");
    const std::string_view header = "Pf\n65 49\n-1.0\n";
    std::array<std::array<float, 65>, 49> depth{};
    ASSERT_TRUE(pfm.starts_with(header));
    ASSERT_EQ(pfm.size(), header.size() + sizeof depth);
    std::memcpy(&depth, &pfm[header.size()], sizeof depth);
    EXPECT_NEAR(depth[24][32], 3.0 - std::sqrt(0.75), 0.06);
    EXPECT_GT(depth[8][32], 0.0F) << "the ball is low in the view, and rows run from the bottom";
    EXPECT_EQ(depth[40][32], 0.0F);

    const std::string stats = readBytes(folder / "a.json");
    EXPECT_EQ(number(stats, "instances"), 1);
    EXPECT_GT(number(stats, "drawn_triangles"), 0);
    EXPECT_TRUE(mentions(stats, {"device", "scene_triangles", "drawn_clusters", "draw_calls", "geometry_gpu_bytes",
                                 "achieved_pixel_error", R"("settled": true)"}));
  }
}

TEST_F(Cli, TimesEachPass) {
  ASSERT_EQ(run("bench ball.ply --json --frames 3 --size 64x64 --budget 8 --validate"), 0) << err;
  EXPECT_LE(number(out, "geometry_gpu_bytes"), 8 << 20);
  EXPECT_TRUE(mentions(out, {"cpu_ms", "gpu_ms", "visibility", "shading", "total", "cull_early", "raster_late"}));
}

TEST_F(Cli, TakesATierAndALimitOnTriangles) {
  ASSERT_EQ(run("bench ball.ply --json --frames 1 --size 64x64 --pixel-error 0.01 --tier mobile --max-triangles 900"),
            0)
      << err;
  EXPECT_TRUE(mentions(out, {R"("tier": "mobile")"}));
  EXPECT_LE(number(out, "geometry_gpu_bytes"), 64.0e6);
  EXPECT_GT(number(out, "drawn_triangles"), 0);
  EXPECT_LE(number(out, "drawn_triangles"), 900);
}

TEST_F(Cli, DrawsTheDemo) {
  ASSERT_EQ(run("render demo:valley --demo-size 0.01 -o a.png --stats a.json --size 96x54"), 0) << err;
  EXPECT_GT(number(readBytes(folder / "a.json"), "scene_triangles"), 1.0e7);
}

TEST_F(Cli, MechsDamageTheForestAlikeFromAnyCamera) {
  const auto damage = [&](const std::string& view) {
    EXPECT_EQ(run("render demo:forest --demo-size 0.01 --demo-count 6 --no-liveries --size 48x27 --samples 1 "
                  "--no-shadows -o a.png --stats a.json " +
                  view),
              0)
        << err;
    const std::string stats = readBytes(folder / "a.json");
    return std::pair(number(stats, "broken_plants"), number(stats, "lost_pieces"));
  };
  const auto [plants, pieces] = damage("--time 2 --camera ground");
  EXPECT_GT(plants, 0);
  EXPECT_GT(pieces, 0);
  EXPECT_EQ(damage("--time 2 --eye 0,900,0 --target 0,901,0"), std::pair(plants, pieces));
}

TEST_F(Cli, BlowsPlantsDownwind) {
  // The mean column of the pixels that show the ball.
  const auto middle = [&](const std::string& options) {
    EXPECT_EQ(run("render ball.ply -o a.png --depth a.pfm --size 64x64 --samples 1 --no-shadows --eye 0,0,3 "
                  "--target 0,0,0 " +
                  options),
              0)
        << err;
    const std::string pfm = readBytes(folder / "a.pfm");
    std::array<float, std::size_t{64} * 64> depth{};
    std::memcpy(&depth, &pfm[pfm.size() - sizeof depth], sizeof depth);
    glm::dvec2 sums(0.0);
    for (std::size_t i = 0; i < depth.size(); ++i) {
      if (depth[i] > 0.0F) sums += glm::dvec2(i % 64, 1.0);
    }
    return sums.x / sums.y;
  };
  EXPECT_GT(middle("--foliage --wind 60,0 --gusts 0"), 32.5);
  EXPECT_LT(middle("--foliage --wind -60,0 --gusts 0"), 30.5);
  EXPECT_NEAR(middle("--wind 60,0"), 31.5, 0.2);
  EXPECT_TRUE(mentions(err, {"ball.ply", "no plants", "--foliage"}));
}

TEST_F(Cli, FliesThroughTheCity) {
  ASSERT_EQ(run("bench demo:city --demo-size 0.01 --path --frames 3 --json --size 64x36 --pixel-error 4"), 0) << err;
  EXPECT_GE(number(out, "instances"), 50'000);
  EXPECT_GE(number(out, "scene_triangles"), 1.0e10);
  EXPECT_GT(number(out, "total_ms_p99"), 0.0);
}

TEST_F(Cli, DrawsTheBoxButCannotBuildIt) {
  EXPECT_EQ(run("render demo:box --camera level-3 -o a.png --size 64x36"), 0) << err;
  EXPECT_EQ(run("build demo:box -o a.myr"), 1);
  EXPECT_TRUE(mentions(err, {"demo:box", "no end"}));
}

TEST_F(Cli, WearsLiveriesButNotAsOrdinaryMeshes) {
  folder.write("red.json", R"({"zones": [{"color": "#ff0000"}, {"material": "chrome", "color": "#000000"}]})");
  const auto drawn = [&](const std::string& options) {
    EXPECT_EQ(run("render ball.ply -o a.png --size 32x32 --samples 1 --no-shadows " + options), 0) << err;
    return readBytes(folder / "a.png");
  };
  const std::string plain = drawn("");
  EXPECT_NE(drawn("--livery red.json --validate"), plain);
  EXPECT_TRUE(mentions(err, {"warning: red.json: zones[1].material", "chrome"}));
  const std::string random = drawn("--random-liveries 3");
  EXPECT_NE(random, plain);
  // With fewer liveries, the tiles of their decals lie elsewhere, and filtering may round the other way.
  const auto texelsOf = [](const std::string& png) {
    return myr::import::decodeImage(std::as_bytes(std::span(png)), [](glm::uvec2) {}).texels;
  };
  const auto isAlike = [](glm::ivec4 a, glm::ivec4 b) {
    return glm::all(glm::lessThanEqual(glm::abs(a - b), glm::ivec4(1)));
  };
  EXPECT_TRUE(std::ranges::equal(texelsOf(drawn("--random-liveries 1")), texelsOf(random), isAlike))
      << "the one root node wears the first";
  drawn("--livery red.json --reference");
  EXPECT_TRUE(mentions(err, {"--reference ignores paint"}));

  folder.write("bad.json", R"({"zones": [{"color": "#ff0000", "roughness": 2}]})");
  for (const std::string command : {"render -o a.png", "bench"}) {
    EXPECT_EQ(run(command + " ball.ply --livery red.json --livery bad.json"), 1);
    EXPECT_TRUE(mentions(err, {"bad.json: zones[0].roughness"}));
  }
  EXPECT_EQ(run("bench ball.ply --livery red.json --random-liveries 2"), 2);
}

TEST_F(Cli, PointsToRenderWhenThereIsNoDisplay) {
  EXPECT_EQ(run("view ball.ply"), 1);
  EXPECT_TRUE(mentions(err, {"myriad render"}));
}

TEST_F(Cli, ListsAndPicksDevices) {
  ASSERT_EQ(run("devices"), 0) << err;
  EXPECT_TRUE(out.starts_with("0  "));
  EXPECT_EQ(run("render ball.ply -o a.png --size 8x8 --device 0"), 0) << err;
  EXPECT_EQ(run("render ball.ply -o a.png --device abacus"), 1);
  EXPECT_TRUE(mentions(err, {"abacus", "myriad devices"}));
}

TEST_F(Cli, LeavesTheOldOutputWhenTheInputIsBad) {
  ASSERT_EQ(run("build ball.ply -o ball.myr"), 0) << err;
  std::string bytes = readBytes(folder / "ball.myr");
  folder.write("empty.myr", "");
  folder.write("short.myr", bytes.substr(0, bytes.size() / 2));
  ++bytes.back();
  folder.write("corrupt.myr", bytes);
  folder.write("short.ply", readBytes(folder / "ball.ply").substr(0, 9999));
  for (const char* name : {"old.png", "old.ply", "old.myr"}) folder.write(name, "old");
  const std::vector<std::string> names = folder.names();

  for (const std::string input : {"missing.myr", "empty.myr", "short.myr", "corrupt.myr", "short.ply"}) {
    for (const std::string command : {"render -o old.png --size 32x32 --pixel-error 0 --no-occlusion",
                                      "export -o old.ply", "build -o old.myr", "verify"}) {
      EXPECT_EQ(run(app::formatted("{} {}", command, input)), 1) << command << ' ' << input;
      EXPECT_TRUE(mentions(err, {input}));
    }
  }
  EXPECT_EQ(folder.names(), names);
  for (const char* name : {"old.png", "old.ply", "old.myr"}) EXPECT_EQ(readBytes(folder / name), "old");
}

TEST_F(Cli, TellsWrongUsageFromBadInput) {
  for (const char* arguments :
       {"", "frobnicate", "build ball.ply", "export ball.ply -o a.txt",
        "export ball.ply -o a.ply --error 1 --triangles 9", "render ball.ply -o a.png --size 0x4",
        "render ball.ply -o a.png --eye 1,2", "render ball.ply -o a.png --pixel-error nan",
        "render ball.ply -o a.png --wind 50,50", "render ball.ply -o a.png --gusts 2",
        "render ball.ply -o a.png --mode pink", "render ball.ply -o a.png --reference --mode lod"}) {
    EXPECT_EQ(run(arguments), 2) << arguments;
    EXPECT_NE(err, "");
  }
  EXPECT_EQ(run("render ball.ply -o a.png --camera top"), 1);
  EXPECT_TRUE(mentions(err, {"ball.ply", "top"}));
  EXPECT_EQ(run("render --help"), 0);
  EXPECT_TRUE(mentions(out, {"--pixel-error", "--reference"}));
}

}  // namespace
}  // namespace test::this_file
