// How the files that a model names are found, one by one and as UDIM sets.
#include <algorithm>
#include <filesystem>

#include "core/formatted.h"
#include "import/imported.h"
#include "support/textures.h"

namespace test::this_file {
namespace {

using namespace myr;

class FindFiles : public Import {
 protected:
  /// An image is known by its red.
  void writeImage(std::string_view name, int red) const { folder.write(name, makePng({{red, 0, 0, 255}})); }

  /// Of a triangle for each three UVs.
  void loadWith(std::string_view statements, const std::vector<glm::vec2>& uvs, std::string_view mtl = "a.mtl") {
    folder.write(mtl, formatted("newmtl m\n{}\n", statements));
    std::string obj = formatted("mtllib {}\nusemtl m\n", mtl);
    for (std::size_t i = 0; i < uvs.size(); ++i) {
      obj += formatted("v {} {} {}\nvt {} {}\n{}", uvs[i].x, uvs[i].y, i / 3, uvs[i].x, uvs[i].y,
                       i % 3 == 2 ? "f -3/-3 -2/-2 -1/-1\n" : "");
    }
    source = load("a.obj", obj);
  }

  /// The red of the colour map at a corner of a triangle, a little way in; or -1 if it has none.
  [[nodiscard]] int redAt(std::size_t triangle, int corner = 0) const {
    const TriangleMesh& mesh = source.meshes.at(0);
    const Map& map = source.scene.materials.at(mesh.materials.at(triangle)).maps[kBaseColorMap];
    if (map.image == kNone) return -1;
    const glm::uvec3 corners = mesh.triangles[triangle];
    const glm::vec2 middle = (mesh.uvs[corners.x] + mesh.uvs[corners.y] + mesh.uvs[corners.z]) / 3.0F;
    glm::vec2 uv = map.transform * glm::vec3(glm::mix(mesh.uvs[corners[corner]], middle, 0.1F), 1.0F);
    if (map.wrap[0] == Wrap::kRepeat) uv = glm::fract(uv);
    EXPECT_EQ(uv, glm::clamp(uv, 0.0F, 1.0F));
    const Image& image = source.images.at(map.image).image;
    const glm::uvec2 texel = uv * glm::vec2(image.size);
    return image.texels.at((texel.y * image.size.x) + texel.x).r;
  }

  int redOf(std::string_view path, std::string_view mtl = "a.mtl") {
    loadWith(formatted("map_Kd {}", path), inTiles({{0, 0}}), mtl);
    return redAt(0);
  }

  static std::vector<glm::vec2> inTiles(std::initializer_list<glm::vec2> tiles) {
    std::vector<glm::vec2> uvs;
    for (const glm::vec2& tile : tiles) uvs.insert(uvs.end(), {tile, tile + glm::vec2(1, 0), tile + 1.0F});
    return uvs;
  }

  Source source;
};

TEST_F(FindFiles, AsTheyWereNamedOnAnotherMachine) {
  writeImage("Textures/wood/oak.png", 1);
  writeImage("zip\\made.png", 2);
  writeImage("kanji/\x94\x5C.png", 3);
  writeImage("mats/beside.png", 4);
  for (const std::string_view path :
       {"textures/WOOD/Oak.PNG", R"(.\Textures\\wood\oak.png)", R"(C:\art\textures\wood\oak.png)",
        R"(\\server\share\Textures\wood\oak.png)", "/home/ann/Textures/wood/oak.png", "../../Textures/wood/oak.png"}) {
    EXPECT_EQ(redOf(path), 1) << path;
    EXPECT_EQ(warnings, "");
  }
  EXPECT_EQ(redOf(folder / "Textures/wood/oak.png"), 1);
  EXPECT_EQ(redOf("zip\\made.png"), 2);
  EXPECT_EQ(redOf("kanji\\\x94\x5C.png"), 3) << "in Shift-JIS, the second backslash is half of a character";
  EXPECT_EQ(redOf("D:/projects/beside.png", "mats/a.mtl"), 4);
  EXPECT_EQ(redOf("../textures/wood/oak.png", "mats/a.mtl"), 1);
}

TEST_F(FindFiles, AndNameBothIfTwoWouldFit) {
  writeImage("wall.png", 1);
  writeImage("Wall.png", 2);
  EXPECT_EQ(redOf("Wall.png"), 2);
  EXPECT_EQ(warnings, "");
  EXPECT_EQ(redOf("WALL.PNG"), -1);
  EXPECT_TRUE(mentions(warnings, {"two files", "Wall.png and wall.png"}));
  writeImage("Wall.png", 1);
  EXPECT_EQ(redOf("WALL.PNG"), 1) << "either will do";

  writeImage("roof.png", 3);
  writeImage("old/roof.png", 4);
  EXPECT_EQ(redOf("C:/old/roof.png"), 4);
  EXPECT_TRUE(mentions(warnings, {"two files", "took old/roof.png", "not roof.png"}));
}

TEST_F(FindFiles, ButNoneOutsideTheFolder) {
  const Folder outside;
  outside.write("far.png", makePng({{1, 0, 0, 255}}));
  std::filesystem::create_directory_symlink(outside.path(), folder / "link");
  for (const std::string& path : {std::string("link/far.png"), std::string("LINK/FAR.PNG"),
                                  std::string("C:/link/far.png"), outside / "FAR.PNG"}) {
    EXPECT_EQ(redOf(path), -1) << path;
  }
}

TEST_F(FindFiles, AndListThoseThatAreNamedButNotRead) {
  writeImage("gloss.png", 1);
  writeImage("spare.png", 1);
  loadWith("map_Ks C:/GLOSS.PNG\nnewmtl unused\nmap_Kd spare.png", inTiles({{0, 0}}));
  for (const char* name : {"gloss.png", "spare.png"}) EXPECT_EQ(std::ranges::count(source.files, folder / name), 1);
}

TEST_F(FindFiles, OfAUdimSetForEachTriangle) {
  for (const char* name : {"t.1001.png", "u1_v1.png", "u0-v0.png"}) writeImage(name, 1);
  for (const char* name : {"t.1002.png", "u2_v1.png", "u1-v0.png"}) writeImage(name, 2);
  for (const char* name : {"t.1013.png", "u3_v2.png", "u2-v1.png"}) writeImage(name, 13);
  for (const char* path : {"t.<UDIM>.png", "C:\\art\\T.%(UDIM)d.png", "<UVTILE>.png", "u<u>-v<v>.png", "t.1001.png"}) {
    loadWith(formatted("Kd 1 0.5 1\nmap_Kd {}", path), inTiles({{1, 0}, {0, 0}, {2, 1}, {1, 0}}));
    EXPECT_EQ((std::array{redAt(0), redAt(1), redAt(2), redAt(3)}), (std::array{2, 1, 13, 2})) << path;
    EXPECT_EQ(warnings, "");
    EXPECT_EQ(source.images.size(), 3U);
    for (const Material& material : source.scene.materials) {
      EXPECT_EQ(material.name, "m");
      EXPECT_EQ(material.base_color.g, 0.5F);
    }
  }

  loadWith("map_Kd t.1001.png", inTiles({{1, 0}, {5, 0}}));
  EXPECT_EQ((std::array{redAt(0), redAt(1)}), (std::array{1, 1}))
      << "with a tile missing, it is one image that repeats";
  EXPECT_TRUE(mentions(warnings, {"t.1001.png", "tile 1006", "t.<UDIM>.png"}));
  loadWith("map_Kd t.<UDIM>.png", inTiles({{1, 0}, {5, 0}, {-1, 0}}));
  EXPECT_EQ((std::array{redAt(0), redAt(1), redAt(2)}), (std::array{2, -1, -1}));
  EXPECT_TRUE(mentions(warnings, {"t.1006.png", "outside their UDIM tiles"}));
}

TEST_F(FindFiles, OfAUdimSetForATriangleAcrossTiles) {
  for (const int tile : {2, 3, 12, 13}) writeImage(formatted("t.{}.png", 1000 + tile), tile);
  loadWith("map_Kd t.<UDIM>.png", {{1, 0}, {3, 0}, {3, 2}, {1, 0}, {3, 2}, {1, 2}});
  EXPECT_EQ((std::array{redAt(0, 0), redAt(0, 1), redAt(0, 2), redAt(1, 2)}), (std::array{2, 3, 13, 12}));
  EXPECT_EQ(warnings, "");
}

}  // namespace
}  // namespace test::this_file
