#include "common/output_files.h"
#include "core/formatted.h"
#include "import/fbx/screen.h"
#include "import/fbx/still_scene.h"
#include "import/imported.h"
#include "support/textures.h"

namespace test {
namespace {

using namespace myr;

/// A file in centimetres, in which model 2 shows one triangle.
struct Fbx {
  std::string_view vertices = "0,0,0,0.2,0,0,0,0.3,0";
  std::string_view indices = "0,1,-3";
  std::string_view geometry;
  std::string_view properties;
  std::string_view objects;
  std::string_view links;

  [[nodiscard]] std::string text() const {
    return formatted(R"(; FBX 7.4.0 project file
      FBXHeaderExtension: {{ FBXVersion: 7400
      }}
      Objects: {{
        Geometry: 1, "Geometry::", "Mesh" {{
          Vertices: *9 {{ a: {}
          }}
          PolygonVertexIndex: *3 {{ a: {}
          }}
          {}
        }}
        Model: 2, "Model::plot", "Mesh" {{
          Version: 232
          Properties70: {{ {}
          }}
        }}
        {}
      }}
      Connections: {{
        C: "OO",2,0
        C: "OO",1,2
        {}
      }}
      )",
                     vertices, indices, geometry, properties, objects, links);
  }
};

constexpr std::string_view kFarVertices = "540000000.1,0,0,540000000.3,0,0,540000000.1,0.3,0";
constexpr std::string_view kFarMove = R"(P: "Lcl Translation", "Lcl Translation", "", "A",540000000.1,0,0)";

TEST_F(Import, KeepsTheDetailOfSurveyCoordinatesInFbx) {
  for (const Fbx& file : {Fbx{.vertices = kFarVertices}, Fbx{.properties = kFarMove}}) {
    const BasicBox<double> bounds = load("far.fbx", file.text()).scene.bounds;
    EXPECT_NEAR(bounds.min.x, 5400000.001, 1.0e-7);
    EXPECT_NEAR(bounds.max.x, 5400000.003, 1.0e-7);
    EXPECT_EQ(warnings, "");
  }
  load("far.fbx",
       Fbx{.properties = kFarMove, .objects = R"(Deformer: 3, "Deformer::", "Skin" { Version: 101 })"}.text());
  EXPECT_TRUE(mentions(warnings, {"far.fbx", "loses detail"}));
}

TEST_F(Import, GivesEachUseOfASurveyedMeshItsOwnTexture) {
  folder.write("photo.png", makePng({{1, 2, 3, 255}}));
  const Source source = load(
      "far.fbx",
      Fbx{.vertices = kFarVertices,
          .objects =
              R"(Model: 3, "Model::same", "Mesh" { } Model: 4, "Model::other", "Mesh" { } Material: 5, "Material::m", "" { }
                    Texture: 6, "Texture::t", "" { RelativeFilename: "D:\scans\photo.png" })",
          .links = R"(C: "OO",3,0 C: "OO",4,0 C: "OO",1,3 C: "OO",1,4 C: "OO",5,4 C: "OP",6,5,"DiffuseColor")"}
          .text());
  ASSERT_EQ(source.meshes.size(), 2U);
  EXPECT_EQ(source.scene.materials.at(source.meshes[0].materials.at(0)).maps[kBaseColorMap].image, kNone);
  const Map& map = source.scene.materials.at(source.meshes[1].materials.at(0)).maps[kBaseColorMap];
  EXPECT_EQ(source.images.at(map.image).image.texels.at(0), glm::u8vec4(1, 2, 3, 255));
}

TEST_F(Import, SaysWhatAnFbxLoses) {
  EXPECT_TRUE(
      mentions(errorFor("a.fbx", Fbx{.indices = "0,1,-4"}.text()), {"a.fbx", "plot", "Vertices", "there are 3"}));
  EXPECT_TRUE(mentions(errorFor("a.fbx", Fbx{.vertices = "0,0,0"}.text()), {"a.fbx", "declares 9"}));
  load("a.fbx", Fbx{.objects = R"(Geometry: 3, "Geometry::", "NurbsSurface" { Type: "NurbsSurface" })",
                    .links = R"(C: "OO",3,2)"}
                    .text());
  EXPECT_TRUE(mentions(warnings, {"free-form surfaces: 1"}));
  errorFor("a.fbx", Fbx{.geometry = "Layer: 0 { LayerElement: { Type: 1 } }"}.text());
  EXPECT_TRUE(mentions(warnings, {"corrupt: 1"}));
  EXPECT_TRUE(mentions(errorFor("a.fbx", R"(; FBX 6.1.0 project file
      Objects: { Model: "Model::a", "Null" { } }
      Connections: { Connect: "OO", "Model::a", "Model::Scene" Connect: "OO", "Model::a", "Model::a" })"),
                       {"a.fbx", "cycle"}));
}

TEST_F(Import, KeepsFromAssimpWhatWouldCrashIt) {
  EXPECT_TRUE(mentions(errorFor("a.fbx", R"(; FBX 7.5.0 project file
      Objects: { Model: 9007199254740993, "Model::a", "Null" { } Model: 9007199254740992, "Model::b", "Null" { } }
      Connections: { C: "OO",9007199254740993,0 C: "OO",9007199254740992,9007199254740993
                     C: "OO",9007199254740993,9007199254740992 })"),
                       {"a.fbx", "cycle"}));
  std::string nest;
  for (int i = 0; i < 100'000; ++i) nest += "A: {";
  EXPECT_TRUE(mentions(errorFor("a.fbx", nest), {"a.fbx", "nested"}));
  EXPECT_TRUE(mentions(errorFor("a.fbx", "Vertices: *1 " + nest + "}"), {"a.fbx", "array"}));

  std::string bomb("Kaydara FBX Binary  \0\x1A\0", 23);
  app::appendBytes(bomb, std::array{7400, 54, 1, 13});
  bomb += "\1Vd";
  app::appendBytes(bomb, std::array{400'000'000, 1, 0, 0, 0, 0, 0});
  EXPECT_TRUE(mentions(errorFor("a.fbx", bomb), {"a.fbx", "unpack", "limit"}));
}

/// The colour and the size of the colour map of each material that a triangle has, by name.
std::map<std::string, std::array<float, 4>> looksOf(const Source& source) {
  std::map<std::string, std::array<float, 4>> looks;
  for (const TriangleMesh& mesh : source.meshes) {
    for (const std::uint32_t index : mesh.materials) {
      const Material& material = source.scene.materials[index];
      if (material.name.empty() || material.name == "DefaultMaterial") continue;
      const std::uint32_t image = material.maps[kBaseColorMap].image;
      const glm::vec3 color = glm::round(glm::vec3(material.base_color) * 255.0F);
      looks[material.name] = {color.r, color.g, color.b,
                              image == kNone ? 0.0F : static_cast<float>(source.images[image].image.size.x)};
    }
  }
  return looks;
}

TEST_F(SharedModels, OurFbxReaderAgreesWithAssimp) {
  int compared = 0;
  for (const std::string& path : modelsIn("formats/fbx")) {
    SCOPED_TRACE(path);
    const import::ImportOptions options;
    import::ImportJob job(path, options);
    const Bytes bytes = job.readWhole();
    const import::fbx::File file = import::fbx::parse(bytes);
    const import::fbx::Objects objects(file);
    if (import::fbx::screen(job, objects).rig_parts > 0 || file.is_old) continue;
    import::fbx::readStillScene(job, objects);
    Source& ours = job.source();
    ours.measureBounds();
    const Source theirs = import::importModel(path, options);
    const double tolerance = 1.0e-5 * glm::length(theirs.scene.bounds.size());
    EXPECT_LT(glm::distance(ours.scene.bounds.min, theirs.scene.bounds.min), tolerance);
    EXPECT_LT(glm::distance(ours.scene.bounds.max, theirs.scene.bounds.max), tolerance);
    EXPECT_EQ(looksOf(ours), looksOf(theirs));
    ++compared;
  }
  EXPECT_GE(compared, 8);
}

TEST_F(SharedModels, OldFbxIsReadInMetresAndNoticesTruncation) {
  const Folder folder;
  for (const char* name : {"formats/fbx/maya_cube_6100_ascii.fbx", "formats/fbx/maya_cube_6100_binary.fbx"}) {
    const Source cube = import::importModel(pathOf(name), {});
    EXPECT_EQ(cube.meshes.at(0).triangles.size(), 12U);
    EXPECT_EQ(cube.meshes.at(0).uvs.size(), 24U);
    EXPECT_EQ(cube.scene.materials.at(cube.meshes.at(0).materials.at(0)).name, "lambert1");
    EXPECT_EQ(cube.scene.bounds.max, glm::dvec3(0.005));
    for (std::size_t size = 1; size < 9000; size += 97) {
      const std::string path = folder.write("short.fbx", readBytes(pathOf(name)).substr(0, size));
      ASSERT_TRUE(mentions(errorOf([&] { import::importModel(path, {}); }), {"short.fbx"})) << size;
    }
  }
}

TEST_F(SharedModels, FbxIsTurnedToYUp) {
  const Source y_up = import::importModel(pathOf("formats/fbx/blender_340_y_up_7400_binary.fbx"), {});
  const Source z_up = import::importModel(pathOf("formats/fbx/blender_340_z_up_7400_binary.fbx"), {});
  EXPECT_LT(glm::distance(y_up.scene.bounds.min, z_up.scene.bounds.min), 1.0e-4);
  EXPECT_LT(glm::distance(y_up.scene.bounds.max, z_up.scene.bounds.max), 1.0e-4);
}

}  // namespace
}  // namespace test
