// PLY, OBJ and STL, and the cleaning that every format gets.
#include <algorithm>
#include <numbers>

#include "common/output_files.h"
#include "core/formatted.h"
#include "export/mesh_files.h"
#include "import/imported.h"
#include "support/shapes.h"

namespace test::this_file {
namespace {

using namespace myr;

constexpr std::string_view kPlyHeader =
    "element vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
    "element face 1\nproperty list uchar int vertex_indices\nend_header\n";
constexpr std::array<float, 12> kSquare{0, 0, 0, 2, 0, 0, 2, 2, 0, 0, 2, 0};

std::string asciiPly(std::string_view face = "4 0 1 2 3\n") {
  return "ply\nformat ascii 1.0\n" + std::string(kPlyHeader) + "0 0 0\n2 0 0\n2 2 0\n0 2 0\n" + std::string(face);
}

std::string binaryPly(bool big_endian) {
  const auto words = [&](const auto& values) {
    std::string bytes;
    app::appendBytes(bytes, values);
    for (auto word = bytes.begin(); big_endian && word != bytes.end(); word += 4) std::reverse(word, word + 4);
    return bytes;
  };
  return std::string("ply\nformat binary_") + (big_endian ? "big" : "little") + "_endian 1.0\n" +
         std::string(kPlyHeader) + words(kSquare) + '\4' + words(std::array{0, 1, 2, 3});
}

std::string binaryStl(const Mesh& mesh) {
  std::string bytes = "solid, but binary";
  bytes.resize(80);
  app::appendBytes(bytes, std::array{static_cast<std::uint32_t>(mesh.triangles.size())});
  for (const glm::uvec3& t : mesh.triangles) {
    app::appendBytes(bytes, std::array{glm::vec3(0.0F), mesh.positions[t.x], mesh.positions[t.y], mesh.positions[t.z]});
    bytes.append(2, '\0');
  }
  return bytes;
}

TEST_F(Import, ReadsOneSquareFromEachFormat) {
  const std::vector<std::pair<const char*, std::string>> files{
      {"a.ply", asciiPly()},
      {"little.PLY", binaryPly(false)},
      {"big.ply", binaryPly(true)},
      {"faces first.ply",
       "\xEF\xBB\xBFply\r\nformat ascii 1.0\r\nelement face 1\r\nproperty list uchar float texcoord\r\n"
       "property list uint8 uint32 vertex_index\r\nelement camera 1\r\nproperty short a\r\nelement vertex 4\r\n"
       "property double z\r\nproperty uchar flags\r\nproperty double x\r\nproperty double y\r\nend_header\r\n"
       "2 0.5 0.5 4 0 1 2 3\r\n7\r\n0 9 0 0\r\n0 9 +2e0 0\r\n0 9 2 2\r\n0 9 0 2"},
      {"strips.ply",
       "ply\nformat ascii 1.0\nelement vertex 4\nproperty int x\nproperty int y\nproperty int z\nelement tristrips 1\n"
       "property list int int64 vertex_indices\nend_header\n0 0 0\n2 0 0\n2 2 0\n0 2 0\n6 0 1 3 2 -1 0\n"},
      {"zeros.obj", "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nf 1/0/0 2/0/0 3/0/0 4/0/0\n"},
      {"uncounted.stl",
       binaryStl({.positions = {{0, 0, 0}, {2, 0, 0}, {2, 2, 0}, {0, 2, 0}}, .triangles = {{0, 1, 2}, {0, 2, 3}}})
           .replace(80, 1, 1, '\0')},
      {"a.obj", "v 0 0 0\r\nv 2 0 0\r\nv 2 2 0\r\nv 0 2 0\r\nf -4 -3 \\\r\n -2 -1\r\n"},
      {"a.stl",
       "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2 0 0\nvertex 2 2 0\nendloop\nendfacet\n"
       "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2 2 0\nvertex 0 2 0\nendloop\nendfacet\nendsolid a\n"}};
  for (const auto& [name, bytes] : files) {
    SCOPED_TRACE(name);
    const Source source = load(name, bytes);
    const TriangleMesh& mesh = source.meshes.at(0);
    EXPECT_EQ(mesh.triangles.size(), 2U);
    EXPECT_EQ(mesh.normals, std::vector(4, glm::vec3(0, 0, 1)));
    EXPECT_EQ(vectorArea(mesh), glm::vec3(0, 0, 4));
    EXPECT_EQ(source.scene.bounds.min, glm::dvec3(0, 0, 0));
    EXPECT_EQ(source.scene.bounds.max, glm::dvec3(2, 2, 0));
    EXPECT_EQ(warnings, "");
  }
}

TEST_F(Import, WeldsSoupAndMakesSmoothNormals) {
  const TriangleMesh ball = load("ball.stl", binaryStl(makeBall(12, 0.0F))).meshes.at(0);
  EXPECT_EQ(ball.positions.size(), (6U * 12 * 12) + 2);
  for (std::size_t i = 0; i < ball.positions.size(); ++i) {
    ASSERT_GT(glm::dot(ball.normals[i], glm::vec3(ball.origin) + ball.positions[i]), 0.999F);
  }
  EXPECT_EQ(load("cube.stl", binaryStl(makeCube(1))).meshes.at(0).positions.size(), 24U) << "a box keeps its creases";
}

TEST_F(Import, ReadsFilesThatSpanManyWindowsAlikeOnAnyNumberOfThreads) {
  const Mesh cube = makeCube(60);
  std::string obj;
  for (const glm::vec3& p : cube.positions) obj += formatted("v {} {} {}\r\n", p.x, p.y, p.z);
  for (const glm::uvec3& t : cube.triangles) obj += formatted("f {} {} {}\r\n", t.x + 1, t.y + 1, t.z + 1);
  const TriangleMesh first = import::importModel(folder.write("a.stl", binaryStl(cube)), {.threads = 1}).meshes.at(0);
  EXPECT_EQ(first.positions.size(), 6U * 61 * 61);
  ASSERT_EQ(first.triangles.size(), cube.triangles.size());
  for (std::size_t i = 0; i < cube.triangles.size(); ++i) {
    ASSERT_TRUE(first.positions[first.triangles[i].y] == cube.positions[cube.triangles[i].y]) << i;
  }
  for (const auto& [name, bytes] :
       {std::pair{"a.stl", binaryStl(cube)},
        {"a.obj", obj},
        {"a.ply", app::encodePly({.positions = cube.positions, .triangles = cube.triangles})}}) {
    const TriangleMesh mesh = load(name, bytes).meshes.at(0);
    EXPECT_TRUE(mesh.triangles == first.triangles && mesh.positions == first.positions && mesh.normals == first.normals)
        << name;
  }
}

TEST_F(Import, DropsWhatItCannotDrawAndCountsIt) {
  const Source source = load(
      "a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv nan 0 0\nv 1 0 0\nf 1 2 3\nf 1 2 5\nf 1 1 2\nf 1 2 4\nf 1 2\nl 1 2\n");
  EXPECT_EQ(source.meshes.at(0).triangles.size(), 1U);
  EXPECT_TRUE(mentions(warnings, {"a.obj", "degenerate triangles: 2", "not finite: 1", "lines: 2"}));
  load("a.obj", "v 0 0 0\nv 1 0 0 # a comment\nv 0 1 0\nv 0 0 1.#QNAN\nf 1 2 3\nf 1 2 4\n");
  EXPECT_TRUE(mentions(warnings, {"not finite: 1"}));
  load("a.ply", asciiPly("3 0 1 2\n3 0 2 3\n"));
  EXPECT_TRUE(mentions(warnings, {"a.ply", "beyond the counts"}));
  load("a.stl", binaryStl(makeCube(1)).replace(80, 1, "\2"));
  EXPECT_TRUE(mentions(warnings, {"a.stl", "beyond the count in its header: 10"}));
}

TEST_F(Import, ReplacesNormalsThatAreTooShortOrTooLongToMeasure) {
  const Source source = load("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 5e-23 0 0\nvn 1e30 0 0\nf 1//1 2//2 3\n");
  EXPECT_EQ(source.meshes.at(0).normals, std::vector(3, glm::vec3(0, 0, 1)));
}

TEST_F(Import, KeepsConcavePolygonsInsideTheirOutline) {
  const TriangleMesh mesh =
      load("l.obj", "v 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nf 1 2 3 4 5 6\n").meshes.at(0);
  EXPECT_EQ(vectorArea(mesh), glm::vec3(0, 0, 3));
  for (const glm::vec3& normal : mesh.normals) EXPECT_EQ(normal.z, 1.0F);
}

TEST_F(Import, FillsARingOfThousandsOfCorners) {
  constexpr int kCorners = 3000;
  std::string obj;
  std::string face = "f";
  for (int i = 0; i < 2 * kCorners; ++i) {
    const bool is_outer = i < kCorners;
    const double angle = 1.5 * std::numbers::pi * (is_outer ? i : (2 * kCorners) - 1 - i) / (kCorners - 1);
    obj += formatted("v {} {} 0\n", std::cos(angle) * (is_outer ? 2 : 1), std::sin(angle) * (is_outer ? 2 : 1));
    face += formatted(" {}", i + 1);
  }
  const TriangleMesh mesh = load("ring.obj", obj + face).meshes.at(0);
  EXPECT_NEAR(vectorArea(mesh).z, 0.75 * 3 * std::numbers::pi, 1.0e-3);
  EXPECT_TRUE(std::ranges::all_of(mesh.normals, [](const glm::vec3& normal) { return normal.z == 1.0F; }));
  EXPECT_EQ(warnings, "");
}

TEST_F(Import, KeepsTheDetailOfSurveyCoordinates) {
  const Source source = load("far.obj", "v 5000000.001 0 0\nv 5000000.003 0 0\nv 5000000.001 0.002 0\nf 1 2 3\n");
  EXPECT_NEAR(source.scene.bounds.size().x, 0.002, 1.0e-8);
  const Source after_misses =
      load("far.obj", "v 0 0 0\nv nan 0 0\nv 5000000.001 0 0\nv 5000000.003 0 0\nv 5000000.001 0.002 0\nf 3 4 5\n");
  EXPECT_NEAR(after_misses.scene.bounds.size().x, 0.002, 1.0e-8);
}

TEST_F(Import, KeepsDetailWhicheverVertexIsAStray) {
  for (const double offset : {0.0, 5.0e6}) {
    for (std::size_t stray = 0; stray < 4; ++stray) {
      std::vector<glm::dvec3> points{{offset + 0.001, 0, 0}, {offset + 0.003, 0, 0}, {offset + 0.001, 0.002, 0}};
      points.insert(points.begin() + static_cast<std::ptrdiff_t>(stray), {offset > 0.0 ? 1.0 : 1.0e7, 0, 0});
      std::string text;
      std::string face = "f";
      for (std::size_t i = 0; i < points.size(); ++i) {
        text += "v " + std::to_string(points[i].x) + ' ' + std::to_string(points[i].y) + " 0\n";
        if (i != stray) face += ' ' + std::to_string(i + 1);
      }
      EXPECT_NEAR(load("stray.obj", text + face + '\n').scene.bounds.size().x, 0.002, 1.0e-8)
          << offset << ", " << stray;
    }
  }
}

TEST_F(Import, ReadsMaterialsOrSaysThatTheyAreMissing) {
  constexpr std::string_view kObj = "mtllib my paint.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl red\nf 1 2 3\n";
  load("a.obj", kObj);
  EXPECT_TRUE(mentions(warnings, {"my paint.mtl"}));
  folder.write("my paint.mtl", "newmtl red\nKd 1 0 0\n");
  const Source source = load("a.obj", kObj);
  EXPECT_EQ(source.scene.materials.at(source.meshes.at(0).materials.at(0)).base_color, glm::vec4(1, 0, 0, 1));

  folder.write("far.mtl", "newmtl grey\nKd 0.5 # one number\n");
  const Source moved =
      load("a.obj", "mtllib C:\\art\\far.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl grey\nf 1 2 3\nusemtl red\nf 3 2 1\n");
  EXPECT_EQ(moved.scene.materials.at(0).base_color, glm::vec4(0.5, 0.5, 0.5, 1));
  EXPECT_TRUE(mentions(warnings, {"its MTL lacks", ": 1"}));
}

TEST_F(Import, NamesTheFileAndTheCause) {
  for (const char* name : {"a.ply", "a.obj", "a.stl", "a.glb", "a.gltf", "a.fbx"}) {
    EXPECT_TRUE(mentions(errorFor(name, ""), {name, "empty"}));
    EXPECT_TRUE(mentions(errorFor(name, "\x89PNG\r\n\x1A\n nothing like a model"), {name}));
  }
  EXPECT_TRUE(mentions(errorOf([&] { import::importModel(folder / "none.ply", {}); }), {"none.ply", "No such file"}));
  EXPECT_TRUE(mentions(errorFor("a.txt", "text"), {"a.txt", ".gltf"}));
  EXPECT_TRUE(mentions(errorFor("a.ply", asciiPly("3 0 1 9\n")), {"a.ply", "vertex"}));
  EXPECT_TRUE(mentions(errorFor("a.obj", "v 0 0 0\nf 1 2 3\n"), {"a.obj", "line 2"}));
  EXPECT_TRUE(mentions(errorFor("a.obj", "v 0 0 0\nv 1 0 0\n"), {"a.obj", "no faces"}));
  EXPECT_TRUE(mentions(errorFor("a.obj", "v 0,5 0 0\n"), {"a.obj", "line 1", "decimal"}));
  EXPECT_TRUE(mentions(errorFor("a.glb", "version https://git-lfs.github.com/spec/v1\n"), {"a.glb", "Git LFS"}));
  const auto plyWith = [](std::string_view line, std::string_view other) {
    std::string text = asciiPly();
    return text.replace(text.find(line), line.size(), other);
  };
  EXPECT_TRUE(mentions(errorFor("a.ply", plyWith("face 1", "face 0")), {"a.ply", "point cloud", "no faces"}));
  EXPECT_TRUE(mentions(errorFor("a.ply", plyWith("vertex_indices", "corners")), {"a.ply", "vertex_indices"}));
  EXPECT_TRUE(mentions(errorFor("a.obj", "v 0 0 0\nv 1 0 0\nf 1 2"), {"a.obj", "truncated"}));
  EXPECT_TRUE(mentions(errorFor("a.ply", plyWith("vertex 4", "vertex 4000000000")), {"a.ply", "4000000000"}));
  EXPECT_TRUE(mentions(errorFor("a.ply", asciiPly("4000000000 0 1 2")), {"a.ply", "a list"}));
}

TEST_F(Import, NoticesEveryTruncationOfABinaryFile) {
  for (const auto& [name, bytes] : {std::pair{"a.ply", binaryPly(false)}, {"a.stl", binaryStl(makeCube(1))}}) {
    for (std::size_t size = 0; size < bytes.size(); ++size) {
      ASSERT_TRUE(mentions(errorFor(name, bytes.substr(0, size)), {name})) << size;
    }
  }
}

}  // namespace
}  // namespace test::this_file
