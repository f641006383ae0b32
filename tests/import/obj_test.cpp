// OBJ and MTL, as tools write them.
#include <algorithm>

#include "core/formatted.h"
#include "import/imported.h"

namespace test::this_file {
namespace {

using namespace myr;
using Colors = std::vector<glm::u8vec4>;

class ImportObj : public Import {
 protected:
  static constexpr std::string_view kTriangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

  Material materialOf(std::string_view mtl) {
    folder.write("a.mtl", mtl);
    return load("a.obj", formatted("mtllib a.mtl\n{}usemtl m\nf 1 2 3\n", kTriangle)).scene.materials.at(0);
  }

  /// Of two triangles, whose vertices end with `first` and `second`.
  Colors colorsOf(std::string_view first, std::string_view second, std::string_view middle = "",
                  std::string_view end = "") {
    return load("a.obj", formatted("v 0 0 0 {0}\nv 1 0 0 {0}\nv 0 1 0 {0}\nf 1 2 3\n{2}\n"
                                   "v 0 0 1 {1}\nv 1 0 1 {1}\nv 0 1 1 {1}\n{3}\nf 4 5 6\n",
                                   first, second, middle, end))
        .meshes.at(0)
        .colors;
  }

  static Colors threeOfEach(glm::u8vec3 first, glm::u8vec3 second) {
    Colors colors(3, {first, 255});
    colors.resize(6, {second, 255});
    return colors;
  }
};

TEST_F(ImportObj, SmoothsWithinAGroupAndNowhereElse) {
  // Two quads fall away from a ridge along Y. Gives the normals there, by their X.
  const auto ridge = [&](float fall, std::string_view left, std::string_view right) {
    const TriangleMesh mesh =
        load("a.obj", formatted("v -1 0 {0}\nv 0 0 0\nv 0 1 0\nv -1 1 {0}\nv 1 0 {0}\nv 1 1 {0}\nv -0 0 0\nvn 1 0 0\n"
                                "{1}\nf 1 2 3 4\n{2}\nf 7 5 6 3\n",
                                -fall, left, right))
            .meshes.at(0);
    std::vector<int> found;
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
      if (mesh.positions[i] == glm::vec3(0.0F))
        found.push_back(static_cast<int>(std::round(100.0F * mesh.normals[i].x)));
    }
    std::ranges::sort(found);
    return found;
  };
  const std::vector smooth{0};
  const std::vector gentle_crease{-45, 45};
  EXPECT_EQ(ridge(0.5F, "", ""), smooth) << "a scan";
  EXPECT_EQ(ridge(2.0F, "", ""), (std::vector{-89, 89})) << "a box";
  EXPECT_EQ(ridge(0.5F, "s off", ""), gentle_crease);
  EXPECT_EQ(ridge(0.5F, "s 0", "s"), gentle_crease);
  EXPECT_EQ(ridge(0.5F, "s 1", "s 2"), gentle_crease);
  EXPECT_EQ(ridge(0.5F, "s 1", "s off"), gentle_crease);
  EXPECT_EQ(ridge(0.5F, "", "s 1"), gentle_crease);
  EXPECT_EQ(ridge(2.0F, "s 1", "s 2\ns 1"), smooth);
  EXPECT_EQ(ridge(2.0F, "s on", ""), smooth);

  const std::vector given(3, glm::vec3(1, 0, 0));
  EXPECT_EQ(load("a.obj", formatted("{}vn 1 0 0\ns off\nf 1//1 2//1 3//1\n", kTriangle)).meshes.at(0).normals, given);
  const TriangleMesh sheet = load("a.obj", formatted("{}s 1\nf 1 2 3\nf 3 2 1\n", kTriangle)).meshes.at(0);
  EXPECT_EQ(std::ranges::count(sheet.normals, glm::vec3(0, 0, -1)), 3) << "faces that are back to back do not cancel";
}

TEST_F(ImportObj, KeepsEveryGroupAroundAPointApart) {
  std::string obj = "v 0 0 0.3\n";
  for (int i = 0; i < 20; ++i) {
    const auto rim = [](int k) { return formatted("v {} {} 0\n", std::cos(0.3 * k), std::sin(0.3 * k)); };
    obj += formatted("{}{}s {}\nf 1 -2 -1\n", rim(i), rim(i + 1), i + 1);
  }
  const TriangleMesh cone = load("a.obj", obj).meshes.at(0);
  for (const glm::uvec3& t : cone.triangles) EXPECT_LT(glm::distance(cone.normals[t.x], cone.normals[t.y]), 1.0e-6F);
}

TEST_F(ImportObj, DecidesTheRangeOfColoursForTheWholeFile) {
  EXPECT_EQ(colorsOf("1 1 0", "255 128 0"), threeOfEach({1, 1, 0}, {255, 128, 0}));
  EXPECT_EQ(colorsOf("2.000 0.000 0.000", "1 1 0"), threeOfEach({2, 0, 0}, {1, 1, 0}));
  EXPECT_EQ(colorsOf("1 1 0", "0.2 0 1"), threeOfEach({255, 255, 0}, {51, 0, 255}));
  EXPECT_EQ(colorsOf("0.2 0 0", "1.7 1 0"), threeOfEach({51, 0, 0}, {255, 255, 0})) << "a highlight";
  EXPECT_EQ(colorsOf("257 0 0", "65535 0 0"), threeOfEach({1, 0, 0}, {255, 0, 0}));
  EXPECT_EQ(colorsOf("1.0", "9 8 7"), threeOfEach({255, 255, 255}, {9, 8, 7})) << "a weight";
}

TEST_F(ImportObj, ReadsZBrushsPaint) {
  constexpr std::string_view kFirst = "#MRGB ff010203ff010203\n#MRGB 00010203";
  constexpr std::string_view kSecond = "#MRGB ffA0b0c0ffa0b0c0ffa0b0c0";
  const Colors both = threeOfEach({1, 2, 3}, {160, 176, 192});
  EXPECT_EQ(colorsOf("", "", kFirst, kSecond), both);
  EXPECT_EQ(colorsOf("", "", "", formatted("{}\n{}", kFirst, kSecond)), both);
  EXPECT_EQ(colorsOf("", "", "", kSecond), threeOfEach({255, 255, 255}, {160, 176, 192}));
  EXPECT_EQ(colorsOf("", "", kFirst, ""), threeOfEach({1, 2, 3}, {255, 255, 255}));
  EXPECT_TRUE(mentions(errorOf([&] { colorsOf("", "", "#MRGB ff0102"); }), {"a.obj", "line 5", "#MRGB"}));
}

TEST_F(ImportObj, TakesANameAsBytes) {
  const std::string name = "\x8B\x40\x94\x5C";  // in Shift-JIS
  folder.write("a.mtl", formatted("newmtl {}\nKd 1 \\\n 0 0\n", name));
  const Source source = load("a.obj", formatted("mtllib a.mtl\no {0}\nv 0 0 0 # {0}\nv 1\\\n0\\\n0\ng {0}\nv 0 1 0\n"
                                                "usemtl {0}\nf 1 2 3\nf 3\\\n2 \\\n1\n",
                                                name));
  EXPECT_EQ(source.meshes.at(0).triangles.size(), 2U);
  EXPECT_EQ(source.scene.materials.at(0).name, name);
  EXPECT_EQ(source.scene.materials.at(0).base_color, glm::vec4(1, 0, 0, 1));
}

TEST_F(ImportObj, ReadsOnPastEmptyAndRareStatements) {
  const Source source =
      load("a.obj", formatted("mtllib\nusemtl\ng\no\ns\nvt\nvt 1 0\nvp 0.5\nlod 3\n{}f\nf 1/2 2/2 3/2\n", kTriangle));
  EXPECT_EQ(source.meshes.at(0).uvs, std::vector(3, glm::vec2(1, 1)));

  for (const char* statement :
       {"Ns", "Kd", "d -halo 1", "map_Kd", "bump -bm", "illum", "Ka spectral a.rfl", "Tf xyz 1"}) {
    EXPECT_EQ(materialOf(formatted("newmtl m\n{}\nKe 1 0 0\n", statement)).emissive, glm::vec3(1, 0, 0)) << statement;
    EXPECT_EQ(materialOf(formatted("newmtl m\n{}\n", statement)).base_color, Material().base_color) << statement;
    EXPECT_EQ(warnings, "");
  }
  for (const char* statement :
       {"Kd spectral a.rfl 1", "Ns high", "Kd 1 0", "d 0,5", "Pm nan", "map_Kd -s 1e99 a.png"}) {
    EXPECT_EQ(materialOf(formatted("newmtl m\n{}\nKe 1 0 0\n", statement)).emissive, glm::vec3(1, 0, 0)) << statement;
    EXPECT_TRUE(mentions(warnings, {"a.mtl", "line 2"})) << statement;
  }
  EXPECT_LT(glm::distance(materialOf("newmtl m\nKd xyz 0.9505 1 1.089").base_color, glm::vec4(1.0F)), 1.0e-3F) << "D65";
}

TEST_F(ImportObj, ReadsTransparencyAndRoughnessInAnyOrder) {
  for (const char* statements : {"d 0.25", "Tr 0.75", "d 0.25\nTr 0.25", "Tr 1\nd 0.25", "d -halo 0.25"}) {
    const Material material = materialOf(formatted("newmtl m\n{}\nKd 1 0 0\n", statements));
    EXPECT_EQ(material.base_color, glm::vec4(1, 0, 0, 0.25)) << statements;
    EXPECT_EQ(material.alpha_mode, AlphaMode::kBlend);
  }
  for (const char* statements : {"Tr 0", "Tr 1", "d 0", "Tr 0.5\nd 1"}) {
    EXPECT_EQ(materialOf(formatted("newmtl m\n{}\n", statements)).alpha_mode, AlphaMode::kOpaque) << statements;
  }
  EXPECT_EQ(materialOf("newmtl m\nPr 0.125\nNs 10\n").roughness, 0.125F);
}

TEST_F(ImportObj, KeepsTheMaterialsOfJoinedFilesApart) {
  folder.write("red one.mtl", "newmtl m\nKd 1 0 0\n");
  folder.write("green.mtl", "newmtl m\nKd 0 1 0\n");
  folder.write("blue.mtl", "newmtl m\nKd 0 0 1\n");
  const Source source = load("a.obj", formatted("{}usemtl m\nf 1 2 3\nmtllib \"red one.mtl\" blue.mtl # two\n"
                                                "mtllib GREEN.MTL\tblue.mtl\nusemtl m\nf 3 2 1\n",
                                                kTriangle));
  EXPECT_EQ(warnings, "");
  EXPECT_EQ(source.scene.materials.at(0).base_color, glm::vec4(1, 0, 0, 1));
  EXPECT_EQ(source.scene.materials.at(1).base_color, glm::vec4(0, 1, 0, 1));
}

}  // namespace
}  // namespace test::this_file
