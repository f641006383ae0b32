// What the commands must leave alone, and what they must say again.
#include <cstring>
#include <map>

#include "cli/cli.h"
#include "common/output_files.h"
#include "support/textures.h"

namespace test::this_file {
namespace {

class CliFiles : public Cli {
 protected:
  CliFiles() {
    for (const char* name : {"crate.png", "gloss.png", "decal.png"}) folder.write(name, makePng({{220, 30, 30, 255}}));
    folder.write("crate.mtl", "newmtl a\nmap_Kd crate.png\nmap_Ks gloss.png\nmap_Ke missing.png\n");
    folder.write("crate.obj", "mtllib crate.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\n");
    folder.write("paint.json", R"({"decals": [{"image": "decal.png", "position": [0, 0, 0], "size": 1}]})");
  }

  [[nodiscard]] std::map<std::string, std::string> contents() const {
    std::map<std::string, std::string> all;
    for (const std::string& name : folder.names()) {
      if (std::filesystem::is_regular_file(folder / name)) all[name] = readBytes(folder / name);
    }
    return all;
  }
};

TEST_F(CliFiles, NoOutputReplacesWhatTheInputReads) {
  std::string corners;
  app::appendBytes(corners, std::array{0.0F, 0.0F, 0.0F, 1.0F, 0.0F, 0.0F, 0.0F, 1.0F, 0.0F});
  folder.write("data.glb", corners);
  folder.write("a.gltf",
               R"({"asset": {"version": "2.0"}, "buffers": [{"uri": "data.glb"}], "images": [{"uri": "gloss.png"}],
      "bufferViews": [{"buffer": 0, "byteLength": 36}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}]})");
  std::filesystem::create_symlink("crate.png", folder / "soft.png");
  std::filesystem::create_hard_link(folder / "crate.png", folder / "hard.png");
  std::filesystem::create_directory_symlink(".", folder / "here");
  ASSERT_EQ(run("build ball.ply -o ball.myr"), 0) << err;
  const std::map<std::string, std::string> before = contents();

  // Each command ends with the output.
  const std::vector<std::string> commands{"render crate.obj -o crate.png",
                                          "render crate.obj -o soft.png",
                                          "render crate.obj -o hard.png",
                                          "render crate.obj -o here/./crate.png",
                                          "render here/crate.obj -o " + folder / "crate.png",
                                          "render crate.obj -o gloss.png",
                                          "render crate.obj -o MISSING.png",
                                          "render crate.obj --reference -o crate.png",
                                          "render crate.obj -o a.png --depth crate.mtl",
                                          "render crate.obj -o a.png --stats crate.obj",
                                          "render ball.myr -o a.png --stats ball.myr",
                                          "render ball.ply --livery paint.json -o decal.png",
                                          "render ball.ply --livery paint.json --reference -o a.png --stats paint.json",
                                          "render a.gltf -o gloss.png",
                                          "build crate.obj -o crate.png",
                                          "build ball.ply -o ball.ply",
                                          "export ball.ply -o ./ball.ply",
                                          "export a.gltf -o data.glb",
                                          "render ball.ply -o a.png --depth here/a.png",
                                          "render ball.ply -o a.png --depth crate.png --stats hard.png"};
  for (const char* state : {"built", "cached"}) {
    for (const std::string& command : commands) {
      EXPECT_EQ(run(command), 1) << state << ": " << command;
      EXPECT_TRUE(mentions(err, {command.substr(command.rfind(' ') + 1)}));
      ASSERT_EQ(contents(), before) << state << ": " << command;
    }
    for (const char* model : {"crate.obj", "a.gltf", "ball.ply"})
      ASSERT_EQ(run(app::formatted("info {}", model)), 0) << err;
  }
}

TEST_F(CliFiles, EveryRunNamesAMissingTextureOnce) {
  ASSERT_EQ(run("build crate.obj -o crate.myr"), 0) << err;
  for (const char* command : {"info crate.obj", "info crate.obj", "export ./crate.obj -o a.glb", "info crate.myr",
                              "render crate.obj --reference-lods --size 8x8 --no-shadows -o a.png"}) {
    ASSERT_EQ(run(command), 0) << err;
    EXPECT_TRUE(mentions(err, {"warning: ", "crate.", "missing.png"})) << command;
    EXPECT_EQ(err.find("skipped image"), err.rfind("skipped image")) << err;
  }
  const std::string built = readBytes(folder / "crate.myr");
  ASSERT_EQ(run("build " + folder / "crate.obj" + " -o crate.myr"), 0) << err;
  EXPECT_EQ(readBytes(folder / "crate.myr"), built) << "an asset does not hold the path of its model";

  folder.write("Missing.PNG", makePng({{1, 2, 3, 255}}));
  ASSERT_EQ(run("info crate.obj --json"), 0) << err;
  EXPECT_FALSE(mentions(err, {"missing.png"}));
  EXPECT_EQ(number(out, "images"), 2);
}

TEST_F(CliFiles, AnExportKeepsTheSceneUnlessItIsFlattenedOrPosed) {
  const Mesh ball = makeBall(12, 0.0F);
  std::string bytes;
  app::appendBytes(bytes, std::array{0.0F, 1.0F, 0.0F, 0.0F, 0.0F, 0.0F, 2.0F, 0.0F});
  app::appendBytes(bytes, ball.positions);
  app::appendBytes(bytes, ball.triangles);
  folder.write("two.bin", bytes);
  folder.write("two.gltf", app::formatted(R"({{"asset": {{"version": "2.0"}}, "buffers": [{{"uri": "two.bin"}}],
      "bufferViews": [{{"buffer": 0, "byteLength": {}}}],
      "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR"}},
                    {{"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC3"}},
                    {{"bufferView": 0, "byteOffset": 32, "componentType": 5126, "count": {}, "type": "VEC3"}},
                    {{"bufferView": 0, "byteOffset": {}, "componentType": 5125, "count": {}, "type": "SCALAR"}}],
      "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 2, "NORMAL": 2}}, "indices": 3}}]}}],
      "nodes": [{{"mesh": 0}}, {{"mesh": 0, "translation": [3, 0, 0], "scale": [0.5, 0.5, 0.5]}},
                {{"name": "front", "camera": 0, "translation": [1, 1, 7]}}],
      "cameras": [{{"type": "perspective", "perspective": {{"yfov": 0.8}}}}],
      "animations": [{{"name": "rise", "samplers": [{{"input": 0, "output": 1}}],
                       "channels": [{{"sampler": 0, "target": {{"node": 0, "path": "translation"}}}}]}}]}})",
                                          bytes.size(), ball.positions.size(), 32 + (12 * ball.positions.size()),
                                          3 * ball.triangles.size()));

  const auto exported = [&](const std::string& options) {
    EXPECT_EQ(run("export two.gltf -o out.glb " + options), 0) << err;
    const double triangles = number(out, "triangles");
    EXPECT_EQ(run("info out.glb --json"), 0) << err;
    EXPECT_EQ(number(out, "scene_triangles"), triangles);
    return number(out, "instances");
  };
  for (const char* options : {"--flatten", "--clip rise", "--time 0"}) {
    EXPECT_EQ(exported(app::formatted("--triangles 1000 {}", options)), 1);
    EXPECT_TRUE(mentions(out, {R"("clips": [])"}));
  }
  EXPECT_EQ(exported("--triangles 3000"), 2);
  EXPECT_LE(number(out, "scene_triangles"), 3000);
  EXPECT_EQ(number(out, "source_triangles"), number(out, "scene_triangles") / 2);

  exported("");
  const auto depthsOf = [&](const std::string& model) {
    EXPECT_EQ(run("render " + model +
                  " --camera front --clip rise --time 0.5 --reference --size 32x32 --samples 1 "
                  "--no-shadows -o a.png --depth a.pfm"),
              0)
        << err;
    const std::string pfm = readBytes(folder / "a.pfm");
    std::array<float, std::size_t{32} * 32> depths{};
    std::memcpy(&depths, &pfm[pfm.size() - sizeof depths], sizeof depths);
    return depths;
  };
  const auto source = depthsOf("two.gltf");
  const auto back = depthsOf("out.glb");
  EXPECT_LT(std::ranges::count(source, 0.0F), 1000);
  for (std::size_t i = 0; i < source.size(); ++i) ASSERT_NEAR(back[i], source[i], 0.01F) << i;
}

}  // namespace
}  // namespace test::this_file
