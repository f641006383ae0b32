// What `render` draws besides one picture of one input, against closed formulas.
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <png.h>

#include <numbers>
#include <set>

#include "cli/cli.h"
#include "common/json.h"
#include "common/output_files.h"

namespace test::this_file {
namespace {

constexpr std::size_t kSide = 32;
constexpr std::size_t kMiddle = (kSide * kSide / 2) + (kSide / 2);

/// Besides ball.ply, of radius 1 at the origin, it has a wall at z = -2 that a clip takes 2 further back.
class CliRender : public Cli {
 protected:
  CliRender() {
    std::string bytes;
    app::appendBytes(bytes, std::array{0.0F, 1.0F, 0.0F, 0.0F, 0.0F, 0.0F, 0.0F, -2.0F});
    app::appendBytes(bytes, std::array{-9.0F, -9.0F, -2.0F, 0.0F, -9.0F, -2.0F, 0.0F, 30.0F, -2.0F});
    folder.write("wall.bin", bytes);
    folder.write("wall.gltf", R"({"asset": {"version": "2.0"}, "buffers": [{"uri": "wall.bin"}],
      "bufferViews": [{"buffer": 0, "byteLength": 68}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR"},
                    {"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC3"},
                    {"bufferView": 0, "byteOffset": 32, "componentType": 5126, "count": 3, "type": "VEC3"}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 2}}]}], "nodes": [{"name": "wall", "mesh": 0}],
      "animations": [{"name": "back", "samplers": [{"input": 0, "output": 1}],
                      "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}]})");
  }

  int render(const std::string& arguments) {
    return run("render --samples 1 --no-shadows --budget 8 --pixel-error 0 --validate " + arguments);
  }

  template <typename Number = float>
  [[nodiscard]] std::vector<Number> readExr(const std::string& name, const char* channel) const {
    Imf::InputFile file((folder / name).c_str());
    const Imath::Box2i window = file.header().dataWindow();
    std::vector<Number> numbers(static_cast<std::size_t>((window.max.x + 1) * (window.max.y + 1)));
    Imf::FrameBuffer frame;
    frame.insert(channel,
                 Imf::Slice::Make(std::is_integral_v<Number> ? Imf::UINT : Imf::FLOAT, numbers.data(), window));
    file.setFrameBuffer(frame);
    file.readPixels(0, window.max.y);
    return numbers;
  }

  template <typename Pixel>
  [[nodiscard]] std::vector<Pixel> readPng(const std::string& name, png_uint_32 format) const {
    png_image image{.version = PNG_IMAGE_VERSION};
    EXPECT_TRUE(png_image_begin_read_from_file(&image, (folder / name).c_str())) << name;
    image.format = format;
    std::vector<Pixel> pixels(kSide * kSide);
    EXPECT_TRUE(image.width == kSide && image.height == kSide &&
                png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr));
    return pixels;
  }
};

TEST_F(CliRender, DrawsSeveralInputsWithTheirNormalsAndIds) {
  const std::string view = "ball.ply wall.gltf --size 32x32 --eye 0,0,4 --target 0,0,0 ";
  ASSERT_EQ(render(view + "-o a.exr --normals n.exr --ids i.exr --stats s.json --background transparent"), 0) << err;
  ASSERT_EQ(render(view + "-o a.png --normals n.png --ids i.png --background 1,0.2,0 --exposure 2"), 0) << err;
  const std::size_t left = kMiddle - 14;
  const std::size_t right = kMiddle + 14;
  const auto ids = readExr<std::uint32_t>("i.exr", "Y");
  EXPECT_EQ(std::tie(ids[kMiddle], ids[left], ids[right]), std::tuple(1U, 2U, 0U));
  EXPECT_TRUE(std::ranges::equal(readPng<std::uint16_t>("i.png", PNG_FORMAT_LINEAR_Y), ids));
  EXPECT_EQ(app::Json::parse(readBytes(folder / "s.json"))["ids"][1],
            app::Json::parse(R"({"id": 2, "input": "wall.gltf", "name": "wall"})"));

  const auto alpha = readExr("a.exr", "A");
  const auto toward = readExr("n.exr", "B");
  for (std::size_t i = 0; i < ids.size(); ++i) ASSERT_EQ(alpha[i], ids[i] != 0 ? 1.0F : 0.0F) << i;
  EXPECT_NEAR(toward[left], 1.0F, 1.0e-3F);
  EXPECT_GT(readExr("n.exr", "R")[kMiddle + 5], 0.5F);
  const auto normals = readPng<glm::u8vec3>("n.png", PNG_FORMAT_RGB);
  EXPECT_LT(glm::distance(glm::vec3(normals[left]), glm::vec3(127.5F, 127.5F, 255.0F)), 1.0F);
  EXPECT_EQ(normals[right], glm::u8vec3(0));
  EXPECT_EQ(readPng<glm::u8vec3>("a.png", PNG_FORMAT_RGB)[right], glm::u8vec3(255, 51, 0));
}

TEST_F(CliRender, GivesTheCoverageOfEdgesAndOfGlassAsAlpha) {
  folder.write("glass.mtl", "newmtl glass\nKd 1 0 0\nd 0.4\n");
  folder.write("glass.obj", "mtllib glass.mtl\nusemtl glass\nv -9 -9 0\nv 0.072 -9 0\nv 0.072 30 0\nf 1 2 3\n");
  for (const std::string pipeline : {"deferred", "forward"}) {
    // The pane's edge halves the middle pixel.
    ASSERT_EQ(run("render glass.obj --size 32x32 --eye 0,0,4 --target 0,0,0 --no-shadows --budget 8 -o a.png "
                  "--background transparent --validate --pipeline " +
                  pipeline),
              0)
        << err;
    const auto pixels = readPng<glm::u8vec4>("a.png", PNG_FORMAT_RGBA);
    EXPECT_EQ(std::tie(pixels[kMiddle - 1].a, pixels[kMiddle].a, pixels[kMiddle + 1].a), std::tuple(102, 51, 0))
        << pipeline;
    EXPECT_NEAR(pixels[kMiddle].r, pixels[kMiddle - 1].r, 1) << pipeline;
  }
}

TEST_F(CliRender, StepsThroughAClipAndAroundAScene) {
  ASSERT_EQ(render("ball.ply wall.gltf --size 32x32 --eye 0,0,4 --target 0,0,0 --frames 4 -o f.png --depth d##.exr"), 0)
      << err;
  for (int i = 0; i < 4; ++i)
    EXPECT_NEAR(readExr(app::formatted("d0{}.exr", i), "Z")[kMiddle - 14], 6.0 + (0.5 * i), 0.01);
  EXPECT_TRUE(mentions(err, {"f_0000.png", "f_0003.png"}));

  // The ball is 1 from the axis, toward the camera at first.
  ASSERT_EQ(render("ball.ply --size 32x32 --eye 0,0,4 --target 0,0,-1 --turntable 4 -o t#1_##.png --depth t%03d.exr"),
            0)
      << err;
  EXPECT_TRUE(mentions(err, {"t#1_00.png", "t#1_03.png"}));
  EXPECT_NEAR(readExr("t000.exr", "Z")[kMiddle], 3.0, 0.03);
  EXPECT_NEAR(readExr("t002.exr", "Z")[kMiddle], 5.0, 0.03);
  const auto from_the_right = readExr("t001.exr", "Z");
  EXPECT_NEAR(from_the_right[kMiddle - 6], 4.0, 0.03);
  EXPECT_EQ(from_the_right[kMiddle + 6], 0.0F);
}

TEST_F(CliRender, TakesEachFramesPoseAndLens) {
  folder.write("poses.json", R"({"fl_x": 30, "fl_y": 20, "cx": 8.5, "cy": 20.5, "w": 32, "h": 32,
      "applied_transform": [[1, 0, 0, 0], [0, 0, 1, 0], [0, -1, 0, 0]], "frames": [
      {"transform_matrix": [[0, 0, 1, 5], [0, 1, 0, 0], [-1, 0, 0, 0], [0, 0, 0, 1]]},
      {"transform_matrix": [[2, 0, 0, 0], [0, 2, 0, 0], [0, 0, 2, 3]], "w": 16, "h": 24, "cx": 3.5}]})");
  ASSERT_EQ(render("ball.ply --poses poses.json -o p.png --depth p.exr"), 0) << err;
  EXPECT_TRUE(mentions(err, {"warning", "applied_transform"}));
  const auto first = readExr("p_0000.exr", "Z");
  const std::size_t principal = (20 * kSide) + 8;
  EXPECT_NEAR(first[principal], 4.0, 0.005);
  // Its outline is at a tangent of 1 / sqrt(24): 6.1 pixels across, and 4.1 down.
  EXPECT_TRUE(first[principal + 5] > 0.0F && first[principal + 7] == 0.0F);
  EXPECT_TRUE(first[principal + (3 * kSide)] > 0.0F && first[principal + (5 * kSide)] == 0.0F);
  const auto second = readExr("p_0001.exr", "Z");
  ASSERT_EQ(second.size(), 16U * 24U);
  EXPECT_NEAR(second[(20 * 16) + 3], 2.0, 0.005);
}

/// A white wall at z = 0 with a variant in which it is black, and a light on a node that a clip takes from z = 2 to 4.
std::string litWall(const std::string& light) {
  return R"({"asset": {"version": "2.0"}, "buffers": [{"uri": "wall.bin"}], "bufferViews": [{"buffer": 0, "byteLength": 68}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR"},
                  {"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC3"},
                  {"bufferView": 0, "byteOffset": 32, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0}},
                  {"pbrMetallicRoughness": {"metallicFactor": 0, "baseColorFactor": [0, 0, 0, 1]}}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 2}, "material": 0,
        "extensions": {"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [0]}]}}}]}],
    "nodes": [{"mesh": 0, "translation": [2, 0, 2]}, {"translation": [0, 0, 2], "scale": [1, 1, -1], "children": [2]},
              {"scale": [1, 1, -1], "extensions": {"KHR_lights_punctual": {"light": 0}}}],
    "animations": [{"samplers": [{"input": 0, "output": 1}],
                    "channels": [{"sampler": 0, "target": {"node": 2, "path": "translation"}}]}],
    "extensions": {"KHR_materials_variants": {"variants": [{"name": "black"}]},
                   "KHR_lights_punctual": {"lights": [)" +
         light + "]}}}";
}

TEST_F(CliRender, LightsAModelByItsOwnLightsAndShowsItsVariants) {
  folder.write("lamp.gltf", litWall(R"({"type": "point", "intensity": 8})"));
  folder.write("noon.gltf", litWall(R"({"type": "directional", "intensity": 100000})"));
  const auto middle = [&](const std::string& arguments) {
    EXPECT_EQ(render("--size 32x32 --eye 0,0,9 --target 0,0,0 --fov 1 -o a.exr " + arguments), 0) << err;
    return readExr("a.exr", "G")[kMiddle];
  };
  // A lux makes a white surface send back 1 / pi, of which its gloss takes a little elsewhere.
  const auto expectLux = [sky = middle("lamp.gltf --no-lights --sun-strength 0")](float shown, float lux) {
    EXPECT_NEAR((shown - sky) * std::numbers::pi / lux, 1.0, 0.04) << lux;
  };
  expectLux(middle("lamp.gltf --sun-strength 0"), 8.0F / 4.0F);
  expectLux(middle("lamp.gltf --sun-strength 0 --clip 0 --time 1"), 8.0F / 16.0F);
  expectLux(middle("noon.gltf"), 4.0F);
  EXPECT_TRUE(mentions(err, {"noon.gltf", "--light-scale"}));
  expectLux(middle("noon.gltf --light-scale 0.001 --sun-strength 0.5"), 50.0F);
  EXPECT_LT(middle("noon.gltf --variant black"), 0.06F);

  EXPECT_EQ(render("noon.gltf --variant red -o a.png"), 1);
  EXPECT_TRUE(mentions(err, {"noon.gltf", "red", "black"}));
  ASSERT_EQ(run("info noon.gltf --json"), 0) << err;
  EXPECT_EQ(app::Json::parse(out)["variants"], app::Json::array({"black"}));
  EXPECT_EQ(app::Json::parse(out)["lights"][0]["intensity"], 100000);
}

TEST_F(CliRender, ConvergesToOnePictureWhateverWentBefore) {
  const std::string view = "ball.ply wall.gltf --size 32x32 --eye 0,0,4 --target 0,0,0 --taa --mode base-color ";
  ASSERT_EQ(render(view + "--frames 2 -o f.png"), 0) << err;
  ASSERT_EQ(render(view + "--clip back --time 0.5 -o alone.png"), 0) << err;
  EXPECT_EQ(readBytes(folder / "f_0001.png"), readBytes(folder / "alone.png"));
  // One sample a pixel gives only the ball's colour, the wall's and the background's.
  std::set<int> levels;
  for (const glm::u8vec3 pixel : readPng<glm::u8vec3>("alone.png", PNG_FORMAT_RGB)) levels.insert(pixel.g);
  EXPECT_GT(levels.size(), 10U);
}

TEST_F(CliRender, NamesWhatItCannotDrawAndWritesNothing) {
  folder.write("torn.json", R"({"frames": [)");
  folder.write("fisheye.json", R"({"camera_model": "OPENCV_FISHEYE", "frames": [{}]})");
  folder.write("ngp.json", R"({"is_fisheye": true, "frames": [{}]})");
  folder.write("sizeless.json", R"({"fl_x": 30, "frames": [{}]})");
  folder.write(
      "flat.json",
      R"({"camera_angle_x": 1, "frames": [{"transform_matrix": [[1, 0, 0, 0], [1, 0, 0, 0], [0, 0, 1, 0]]}]})");
  const std::vector<std::string> before = folder.names();
  const std::vector<std::tuple<std::string, int, std::string>> cases{
      {"--poses torn.json", 1, "torn.json: it is not JSON"},
      {"--poses fisheye.json", 1, "OPENCV_FISHEYE"},
      {"--poses ngp.json", 1, "is_fisheye"},
      {"--poses flat.json", 1, "frame 0: transform_matrix"},
      {"--frames 3", 1, "needs a clip"},
      {"wall.gltf --clip forth", 1, "forth"},
      {"--turntable 3 --depth a_####.png", 1, "one file"},
      {"--turntable 3 --frames 3", 2, "--frames"},
      {"--background 255,0,0", 2, "from 0 to 1"},
      {"--background transparent --taa", 2, "--taa"},
      {"wall.gltf --variant red", 1, "none has a variant"},
      {"--depth d.png", 2, "d.png"},
      {"--ids a.jpg", 2, "a.jpg"},
      {"--reference --normals n.png", 2, "--normals"}};
  for (const auto& [arguments, status, cause] : cases) {
    EXPECT_EQ(render("ball.ply -o a.png --size 32x32 " + arguments), status) << arguments;
    EXPECT_TRUE(mentions(err, {cause})) << arguments;
  }
  EXPECT_EQ(render("ball.ply -o a.png --poses sizeless.json"), 1);
  EXPECT_TRUE(mentions(err, {"sizeless.json", "--size"}));
  EXPECT_EQ(folder.names(), before);
}

}  // namespace
}  // namespace test::this_file
