// The still parts of an FBX file, and its faults.
#include "common/output_files.h"
#include "import/fbx_text.h"
#include "import/imported.h"
#include "import/posed.h"
#include "support/textures.h"

namespace test::this_file {
namespace {

using namespace myr;

class FbxScene : public Import {
 protected:
  Source read() { return load("a.fbx", file.text()); }
  std::string error() { return errorFor("a.fbx", file.text()); }

  /// Whether the file shows just these corners. It is then emptied.
  testing::AssertionResult shows(const std::vector<glm::dvec3>& corners) {
    const Source source = read();
    file = {};
    const std::vector<glm::dvec3> found = verticesOf(source, source.scene);
    const double off = mismatch(found, corners);
    if (found.size() == corners.size() && off < 1.0e-6) return testing::AssertionSuccess();
    return testing::AssertionFailure() << found.size() << " corners, up to " << off << " of the size off";
  }

  FbxText file;
};

TEST_F(FbxScene, TurnsNodesInTheirOrderOnlyIfItIsActive) {
  const std::vector<glm::dvec3> x_then_y{-kZ, kX, -kY};
  const std::string angles = fbxProperty("Lcl Rotation", "90,90,0");
  const std::string zyx = fbxProperty("RotationOrder", "5");
  file.addTriangle(0, angles);
  EXPECT_TRUE(shows(x_then_y));
  file.addTriangle(0, angles + zyx + fbxProperty("RotationActive", "1"));
  EXPECT_TRUE(shows({kY, kZ, kX}));
  file.addTriangle(0, angles + zyx + fbxProperty("RotationActive", "0") + fbxProperty("PreRotation", "0,0,45"));
  EXPECT_TRUE(shows(x_then_y));
  file.addTriangle(0, zyx + fbxProperty("RotationActive", "1") + fbxProperty("GeometricRotation", "90,90,0"));
  EXPECT_TRUE(shows(x_then_y)) << "a geometric rotation is always XYZ";
}

TEST_F(FbxScene, InheritsScaleInThreeWays) {
  const auto addChild = [&](std::string_view parent_scale, std::string_view mode) {
    file.addTriangle(file.addModel(0, fbxProperty("Lcl Scaling", parent_scale)),
                     fbxProperty("InheritType", mode) + fbxProperty("Lcl Rotation", "0,0,90") +
                         fbxProperty("Lcl Translation", "0,0,1"));
  };
  addChild("2,3,4", "0");
  EXPECT_TRUE(shows({{0, 2, 4}, {-3, 0, 4}, {0, 0, 8}}));
  addChild("2,3,4", "1");
  EXPECT_TRUE(shows({{0, 3, 4}, {-2, 0, 4}, {0, 0, 8}}));
  addChild("2,3,4", "2");
  EXPECT_TRUE(shows({{0, 1, 4}, {-1, 0, 4}, {0, 0, 5}}));
  addChild("0,0,0", "2");
  EXPECT_TRUE(shows({kY, -kX, kZ}));
  addChild("3,3,3", "2");
  EXPECT_EQ(read().scene.nodes.size(), 3U) << "an even scale needs no further node";
  EXPECT_TRUE(shows({{0, 1, 3}, {-1, 0, 3}, {0, 0, 4}}));
}

TEST_F(FbxScene, ShowsNeitherHiddenNodesNorCoarserLevels) {
  const std::string aside = fbxProperty("Lcl Translation", "5,0,0");
  const int hidden = file.addTriangle(0, fbxProperty("Visibility", "0") + aside);
  file.addTriangle(hidden);
  file.addTriangle(0, fbxProperty("Show", "0") + aside);
  file.connect(
      file.addTriangle(0, aside),
      file.add({.type = "CollectionExclusive", .kind = "DisplayLayer", .properties = fbxProperty("Show", "0")}));
  EXPECT_TRUE(mentions(error(), {"no faces"}));
  EXPECT_TRUE(mentions(warnings, {"hidden meshes: 4"}));
  file.addTriangle(hidden, fbxProperty("Visibility Inheritance", "0") + fbxProperty("Lcl Translation", "-5,0,0"));
  EXPECT_TRUE(shows({kX, kY, kZ}));

  const int group = file.addModel(0, "", "LodGroup");
  file.addTriangle(group, fbxProperty("Visibility", "0"));
  file.addTriangle(file.addModel(group, aside));
  EXPECT_TRUE(shows({kX, kY, kZ}));
}

TEST_F(FbxScene, ReadsCameras) {
  file.addTriangle();
  const int target = file.addModel(0, fbxProperty("Lcl Translation", "0,3,4"));
  for (const bool is_aimed : {false, true}) {
    const int model = file.addModel(0, "", "Camera");
    file.add({.type = "NodeAttribute",
              .kind = "Camera",
              .owner = model,
              .properties = fbxProperty("ApertureMode", "3") + fbxProperty("FocalLength", "25.4") +
                            fbxProperty("FilmHeight", "2") + fbxProperty("NearPlane", "0.5")});
    if (is_aimed) file.connect(target, model, "LookAtProperty");
  }
  const SceneDescription scene = read().scene;
  ASSERT_EQ(scene.cameras.size(), 2U);
  EXPECT_NEAR(scene.cameras[0].vertical_fov, kQuarterTurn, 1.0e-6);
  EXPECT_EQ(scene.cameras[0].near_plane, 0.5F);
  const auto viewOf = [&](std::uint32_t camera) {
    const auto node = std::ranges::find(scene.nodes, camera, &SceneNode::camera) - scene.nodes.begin();
    return glm::dmat3(scene.worldTransforms().at(static_cast<std::size_t>(node)));
  };
  EXPECT_TRUE(isNear(viewOf(0) * -kZ, kX, 1.0e-9));
  EXPECT_TRUE(isNear(viewOf(0) * kY, kY, 1.0e-9));
  EXPECT_TRUE(isNear(viewOf(1) * -kZ, {0.0, 0.6, 0.8}, 1.0e-9));
}

TEST_F(FbxScene, BringsItsLightsIntoTheAsset) {
  file.addTriangle();
  file.settings.clear();
  for (const char* visibility : {"1", "0"}) {
    file.add(
        {.type = "NodeAttribute",
         .kind = "Light",
         .owner = file.addModel(0, fbxProperty("Lcl Translation", "0,300,0") + fbxProperty("Visibility", visibility)),
         .properties = fbxProperty("LightType", "2") + fbxProperty("Color", "1,0.5,0") + fbxProperty("DecayType", "2") +
                       fbxProperty("Intensity", "5000000") + fbxProperty("InnerAngle", "60") +
                       fbxProperty("OuterAngle", "90") + fbxProperty("EnableFarAttenuation", "1") +
                       fbxProperty("FarAttenuationEnd", "800")});
  }
  const std::string path = folder.write("a.fbx", file.text());
  for (const bool as_pieces : {false, true}) {
    MyrImportDesc desc{.struct_size = sizeof desc, .path = path.c_str()};
    desc.as_pieces = as_pieces;
    const Built built{myriad::Source(app::get<MyrSource*>(myrImportSource, &desc))};
    const MyrContents* contents = myrGetAssetContents(built.asset.get());
    ASSERT_EQ(app::get<MyrContentsInfo>(myrGetContentsInfo, contents).light_count, 1U);
    const auto light = app::get<MyrLight>(myrGetLight, contents, 0U);
    EXPECT_STREQ(light.name, "n3");
    EXPECT_EQ(light.kind, MYR_LIGHT_SPOT);
    EXPECT_EQ(glm::make_vec3(light.color), glm::vec3(1.0F, 0.5F, 0.0F));
    EXPECT_FLOAT_EQ(light.intensity, 5.0F);
    EXPECT_FLOAT_EQ(light.range, 8.0F);
    EXPECT_FLOAT_EQ(light.inner_cone_angle, glm::radians(30.0F));
    EXPECT_FLOAT_EQ(light.outer_cone_angle, glm::radians(45.0F));
    const glm::dmat4 world = app::toMatrix(app::get<MyrNode>(myrGetNode, contents, light.node).world_from_node);
    EXPECT_TRUE(isNear(world * glm::dvec4(0.0, 0.0, -1.0, 1.0), 2.0 * kY, 1.0e-6)) << "it shines down from 3 metres";
  }
}

TEST_F(FbxScene, KeepsTheDetailOfSurveyCoordinates) {
  const auto expectDetail = [&] {
    file.settings.clear();
    const BasicBox<double> bounds = read().scene.bounds;
    EXPECT_NEAR(bounds.min.x, 5400000.001, 1.0e-7);
    EXPECT_NEAR(bounds.max.x, 5400000.003, 1.0e-7);
    EXPECT_EQ(warnings, "");
  };
  file.addGeometry(file.addModel(0, fbxProperty("Lcl Translation", "540000000.1,0,0")), "0,0,0,0.2,0,0,0,0.3,0",
                   "0,1,-3");
  expectDetail();
  file = {};
  const int model = file.addModel();
  const int geometry = file.addGeometry(model, "540000000.1,0,0,540000000.3,0,0,540000000.1,0.3,0", "0,1,-3");
  expectDetail();

  const int cluster = file.add({.type = "Deformer",
                                .kind = "Cluster",
                                .owner = file.add({.type = "Deformer", .kind = "Skin", .owner = geometry}),
                                .records = fbxArray("Indexes", "0,1,2") + fbxArray("Weights", "1,1,1") +
                                           fbxArray("Transform", "1,0,0,0,0,1,0,0,0,0,1,0,-540000000,0,0,1")});
  file.connect(file.addModel(0, fbxProperty("Lcl Translation", "540000000,0,0")), cluster);
  expectDetail();
}

TEST_F(FbxScene, GivesEachUseOfAMeshItsOwnMaterials) {
  folder.write("photo.png", makePng({{1, 2, 3, 255}}));
  const auto uvs = [](std::string_view name) {
    return fbxLayer("LayerElementUV", "ByVertice", formatted(R"(Name: "{}" {})", name, fbxArray("UV", "0,0,1,0,0,1")));
  };
  const int geometry = file.addGeometry(file.addModel(), "1,0,0,0,1,0,0,0,1", "0,1,-3", uvs("first") + uvs("second"));
  file.connect(geometry, file.addModel());
  const int other = file.addModel();
  file.connect(geometry, other);
  file.add({.type = "Texture",
            .owner = file.add({.type = "Material", .owner = other, .properties = fbxProperty("Opacity", "0.25")}),
            .property = "DiffuseColor",
            .properties =
                fbxProperty("UVSet", R"("second")") + fbxProperty("Scaling", "2,4,1") + fbxProperty("WrapModeV", "1"),
            .records = R"(RelativeFilename: "D:\scans\photo.png")"});
  const Source source = read();
  ASSERT_EQ(source.meshes.size(), 2U);
  EXPECT_EQ(source.scene.materials.at(source.meshes[0].materials.at(0)).maps[kBaseColorMap].image, kNone);
  const Material& material = source.scene.materials.at(source.meshes[1].materials.at(0));
  const Map& map = material.maps[kBaseColorMap];
  EXPECT_EQ(source.images.at(map.image).image.texels.at(0), glm::u8vec4(1, 2, 3, 255));
  EXPECT_EQ(map.uv_set, 1);
  EXPECT_EQ(map.wrap, (std::array{Wrap::kRepeat, Wrap::kClamp}));
  EXPECT_EQ(map.transform * glm::vec3(0.5F, 0.75F, 1.0F), glm::vec2(1.0F, 0.0F)) << "V runs up from the bottom";
  EXPECT_EQ(material.base_color, glm::vec4(1.0F, 1.0F, 1.0F, 0.25F));
  EXPECT_EQ(material.alpha_mode, AlphaMode::kBlend);
}

/// Adds a triangle with a material of these properties, and a texture on one. Returns the texture.
int addTextured(FbxText& file, const std::string& properties, std::string_view property, const std::string& names) {
  const int material = file.add({.type = "Material", .owner = file.addTriangle(), .properties = properties});
  return file.add({.type = "Texture", .owner = material, .property = property, .records = names});
}

TEST_F(FbxScene, WeighsMapsByTheirFactorsAndSwitches) {
  folder.write("art/photo.png", makePng({{128, 128, 255, 255}}));
  const std::string names = R"(RelativeFilename: "photo.png" FileName: "C:\game\art\photo.png")";
  addTextured(file, fbxProperty("EmissiveFactor", "5"), "EmissiveColor", names);
  addTextured(file, fbxProperty("EmissiveFactor", "0"), "EmissiveColor", names);
  addTextured(file, fbxProperty("Maya|use_emissive_map", "0"), "Maya|TEX_emissive_map", names);
  addTextured(file, fbxProperty("BumpFactor", "0.25"), "NormalMap", names);
  addTextured(file, "", "DisplacementColor", names);
  const Source source = read();
  const auto materialOf = [&](std::size_t mesh) {
    return source.scene.materials.at(source.meshes.at(mesh).materials.at(0));
  };
  EXPECT_NE(materialOf(0).maps[kEmissiveMap].image, kNone);
  EXPECT_EQ(materialOf(0).emissive, glm::vec3(5.0F));
  EXPECT_EQ(materialOf(1).emissive, glm::vec3(0.0F));
  EXPECT_EQ(materialOf(2).emissive, glm::vec3(0.0F));
  EXPECT_EQ(materialOf(3).maps[kNormalMap].strength, 0.25F);
  EXPECT_TRUE(mentions(warnings, {"maps of other kinds"}));
}

TEST_F(FbxScene, KeepsEmbeddedImagesOfOneNameApart) {
  // PNGs of one red texel, and of one blue.
  for (const char* content :
       {"iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC",
        "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGNgYPgPAAEDAQAIicLsAAAAAElFTkSuQmCC"}) {
    file.add({.type = "Video",
              .owner = addTextured(file, "", "DiffuseColor", R"(RelativeFilename: "Image.png")"),
              .records = formatted(R"(RelativeFilename: "Image.png" Content: , "{}")", content)});
  }
  const Source source = read();
  ASSERT_EQ(source.images.size(), 2U);
  EXPECT_NE(source.images[0].image.texels, source.images[1].image.texels);
}

TEST_F(FbxScene, MakesNormalsByHardEdgesOrSmoothingGroups) {
  // Two triangles that meet at a right angle, and two that are nearly flat: a guess by the angle gets both wrong.
  const auto vertexCount = [&](std::string_view last_point, std::string_view mapping, std::string_view values) {
    file = {};
    file.addGeometry(
        file.addModel(), formatted("0,0,0,1,0,0,0,1,0,{}", last_point), "0,1,-3,1,0,-4",
        fbxArray("Edges", "0") + fbxLayer("LayerElementSmoothing", mapping, fbxArray("Smoothing", values)));
    return read().meshes.at(0).positions.size();
  };
  EXPECT_EQ(vertexCount("0,0,1", "ByEdge", "1"), 4U);
  EXPECT_EQ(vertexCount("0,0,1", "ByPolygon", "3,6"), 4U);
  EXPECT_EQ(vertexCount("0,-1,0.1", "ByEdge", "0"), 6U);
  EXPECT_EQ(vertexCount("0,-1,0.1", "ByPolygon", "1,2"), 6U);
}

TEST_F(FbxScene, SubdividesUvsWeightsAndShapesWithThePoints) {
  // A flat square with its corners kept stays that square, so all that is linear on it stays so.
  const int geometry =
      file.addGeometry(file.addModel(), "0,0,0,1,0,0,1,1,0,0,1,0", "0,1,2,-4",
                       "Smoothness: 3 PreviewDivisionLevels: 2 BoundaryRule: 1 " +
                           fbxLayer("LayerElementUV", "ByPolygonVertex", fbxArray("UV", "0,0,1,0,1,1,0,1")));
  const int skin = file.add({.type = "Deformer", .kind = "Skin", .owner = geometry});
  file.connect(file.addModel(0, fbxProperty("Lcl Translation", "0,0,1")),
               file.add({.type = "Deformer",
                         .kind = "Cluster",
                         .owner = skin,
                         .records = fbxArray("Indexes", "1,2") + fbxArray("Weights", "1,1") +
                                    fbxArray("Transform", "1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1")}));
  const int channel = file.add({.type = "Deformer",
                                .kind = "BlendShapeChannel",
                                .owner = file.add({.type = "Deformer", .kind = "BlendShape", .owner = geometry}),
                                .records = "DeformPercent: 50"});
  file.add({.type = "Geometry",
            .kind = "Shape",
            .owner = channel,
            .records = fbxArray("Indexes", "2,3") + fbxArray("Vertices", "0,0,4,0,0,4")});
  const Source source = read();
  const TriangleMesh& mesh = source.meshes.at(0);
  EXPECT_EQ(mesh.triangles.size(), 32U);
  const std::vector<glm::dvec3> posed = verticesOf(source, source.scene);
  ASSERT_EQ(posed.size(), 25U);
  for (std::size_t i = 0; i < posed.size(); ++i) {
    EXPECT_NEAR(posed[i].z, posed[i].x + (2.0 * posed[i].y), 1.0e-6);
    EXPECT_TRUE(isNear({mesh.uvs.at(i).x, 1.0F - mesh.uvs[i].y, 0.0F}, mesh.positions[i], 1.0e-6));
    EXPECT_TRUE(isNear(mesh.normals[i], kZ, 1.0e-6));
  }
}

TEST_F(FbxScene, MixesLinearAndDualQuaternionSkinningByPoint) {
  // Each point is half on a bone at rest, and half on one that has made a quarter turn about Z.
  const int skin = file.add(
      {.type = "Deformer",
       .kind = "Skin",
       .owner = file.addGeometry(file.addModel(), "1,0,0,1,0,1,1,0,2", "0,1,-3"),
       .records = R"(SkinningType: "Blend" )" + fbxArray("Indexes", "1,2") + fbxArray("BlendWeights", "0.25,1")});
  for (const char* angles : {"0,0,0", "0,0,90"}) {
    const int cluster = file.add({.type = "Deformer",
                                  .kind = "Cluster",
                                  .owner = skin,
                                  .records = fbxArray("Indexes", "0,1,2") + fbxArray("Weights", "1,1,1") +
                                             fbxArray("Transform", "1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1")});
    file.connect(file.addModel(0, fbxProperty("Lcl Rotation", angles)), cluster);
  }
  const double on_arc = std::sqrt(0.5);
  const double mixed = std::lerp(0.5, on_arc, 0.25);
  EXPECT_TRUE(isNear(read().scene.bounds.max, {on_arc, on_arc, 2.0}, 1.0e-6));
  EXPECT_TRUE(shows({{0.5, 0.5, 0.0}, {mixed, mixed, 1.0}, {on_arc, on_arc, 2.0}}));
}

TEST_F(FbxScene, SaysWhatItLeavesOut) {
  const int model = file.addModel();
  file.addGeometry(model, "1,0,0,0,1,0,0,0,1", "0,1,-3",
                   fbxLayer("LayerElementNormal", "ByPolygonVertex", fbxArray("Normals", "0,0,1")));
  file.add({.type = "Geometry", .kind = "NurbsSurface", .owner = model});
  file.addTriangle(99);
  EXPECT_EQ(read().meshes.size(), 1U);
  EXPECT_TRUE(
      mentions(warnings, {"free-form surfaces: 1", "Normals that do not fit", "not connected to the scene: 1"}));
}

TEST_F(FbxScene, NamesWhatIsCorrupt) {
  file.addGeometry(file.addModel(), "1,0,0,0,1,0,0,0,1", "0,1,-4");
  EXPECT_TRUE(mentions(error(), {"a.fbx", "n1", "Vertices", "there are 3"}));
  file = {};
  file.add({.type = "Geometry", .kind = "Mesh", .owner = file.addModel(), .records = "Vertices: *9 { a: 0,0,0 }"});
  EXPECT_TRUE(mentions(error(), {"a.fbx", "Vertices", "declares 9"}));
  EXPECT_TRUE(mentions(errorFor("a.fbx", R"(; FBX 6.1.0 project file
      Objects: { Model: "Model::a", "Null" { } }
      Connections: { Connect: "OO", "Model::a", "Model::Scene" Connect: "OO", "Model::a", "Model::a" })"),
                       {"a.fbx", "cycle"}));
  // As doubles, these two ids would be one.
  EXPECT_TRUE(mentions(errorFor("a.fbx", R"(; FBX 7.5.0 project file
      Objects: { Model: 9007199254740993, "Model::a", "Null" { } Model: 9007199254740992, "Model::b", "Null" { } }
      Connections: { C: "OO",9007199254740993,0 C: "OO",9007199254740992,9007199254740993
                     C: "OO",9007199254740993,9007199254740992 })"),
                       {"a.fbx", "cycle"}));
  EXPECT_TRUE(mentions(errorFor("a.fbx", "FBXHeaderExtension: { FBXVersion: 5800 }"), {"a.fbx", "5800", "too old"}));
}

TEST_F(FbxScene, RefusesWhatIsOverALimit) {
  std::string nest;
  for (int i = 0; i < 100'000; ++i) nest += "A: {";
  EXPECT_TRUE(mentions(errorFor("a.fbx", nest), {"a.fbx", "nested"}));

  file.addGeometry(file.addModel(), "1,0,0,0,1,0,0,0,1", "0,1,-3", "Smoothness: 3 PreviewDivisionLevels: 30");
  EXPECT_TRUE(mentions(error(), {"a.fbx", "30 levels of subdivision", "limit"}));

  // Each pair of models is in both of the pair above, so there are 2^40 instances.
  file = {};
  std::array above{file.addModel(), file.addModel()};
  for (int level = 0; level < 40; ++level) {
    const std::array pair{file.addModel(above[0]), file.addModel(above[0])};
    for (const int model : pair) file.connect(model, above[1]);
    above = pair;
  }
  EXPECT_TRUE(mentions(error(), {"a.fbx", "unpack", "limit"}));
}

TEST_F(SharedModels, FbxArraysAreCheckedBeforeTheirMemoryIsTaken) {
  const Folder folder;
  const std::string whole = readBytes(pathOf("formats/fbx/blender_suzanne_multimaterial_7400_binary.fbx"));
  const std::size_t count = whole.find("Verticesd") + 9;
  const auto errorWith = [&](std::size_t place, std::int32_t word) {
    std::string bytes = whole.substr(0, place);
    app::appendBytes(bytes, std::array{word});
    return errorOf([&] { import::importModel(folder.write("a.fbx", bytes + whole.substr(bytes.size())), {}); });
  };
  EXPECT_TRUE(mentions(errorWith(count, 1'200'000'000), {"a.fbx", "Vertices", "unpack", "limit"}));
  EXPECT_TRUE(mentions(errorWith(count, 3), {"a.fbx", "Vertices", "more than its 3"}));
  EXPECT_TRUE(mentions(errorWith(count + 500, 0), {"a.fbx", "Vertices"}));
}

TEST_F(SharedModels, FbxIsReadInMetresAndNoticesTruncation) {
  const Folder folder;
  for (const char* name : {"formats/fbx/maya_cube_6100_ascii.fbx", "formats/fbx/maya_cube_6100_binary.fbx",
                           "formats/fbx_pairs/maya_cube_big_endian_7500_binary.fbx"}) {
    const Source cube = import::importModel(pathOf(name), {});
    EXPECT_EQ(cube.meshes.at(0).triangles.size(), 12U);
    EXPECT_EQ(cube.meshes.at(0).uvs.size(), 24U);
    EXPECT_EQ(cube.scene.materials.at(cube.meshes.at(0).materials.at(0)).name, "lambert1");
    EXPECT_EQ(cube.scene.bounds.max, glm::dvec3(0.005F));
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

TEST_F(Import, ReadsTheTexturesAndRigsOfFbx6) {
  folder.write("photo.png", makePng({{1, 2, 3, 255}}));
  const Source source = load("old.fbx", R"(; FBX 6.1.0 project file
      Objects: {
        Model: "Model::skin", "Mesh" {
          Properties60: { Property: "bulge", "Number", "A", 50 }
          Vertices: 100,0,0, 0,100,0, 0,0,100, 0,0,0
          PolygonVertexIndex: 0,1,-3, 0,3,-2
          LayerElementTexture: 0 { MappingInformationType: "ByPolygon" TextureId: -1,0 }
          Shape: "bulge" { Indexes: 1 Vertices: 0,200,0 }
        }
        Model: "Model::bone", "Limb" { }
        Deformer: "Deformer::s", "Skin" { }
        Deformer: "SubDeformer::c", "Cluster" { Indexes: 0 Weights: 1 }
        Texture: "Texture::t", "" { FileName: "photo.png" }
      }
      Connections: {
        Connect: "OO", "Model::skin", "Model::Scene" Connect: "OO", "Model::bone", "Model::Scene"
        Connect: "OO", "Deformer::s", "Model::skin" Connect: "OO", "SubDeformer::c", "Deformer::s"
        Connect: "OO", "Model::bone", "SubDeformer::c" Connect: "OO", "Texture::t", "Model::skin"
      }
      Takes: { Take: "go" {
        Model: "Model::bone" { Channel: "Transform" { Channel: "T" { Channel: "X" { Key: 0,0,L,46186158000,400,L } } } }
        Model: "Model::skin" { Channel: "bulge" { Key: 0,0,C,n,46186158000,100,L } }
      } })");
  const auto hasMap = [&](std::uint32_t material) {
    return source.scene.materials.at(material).maps[kBaseColorMap].image != kNone;
  };
  EXPECT_FALSE(hasMap(source.meshes.at(0).materials.at(0)));
  EXPECT_TRUE(hasMap(source.meshes.at(0).materials.at(1)));
  const glm::dvec3 origin(0.0);
  EXPECT_LT(mismatch(verticesOf(source, source.scene), std::array{kX, 2.0 * kY, kZ, origin}), 1.0e-6);
  EXPECT_LT(mismatch(verticesOf(source, posedBy(source, "go", 0.25)), std::array{2.0 * kX, 3.0 * kY, kZ, origin}),
            1.0e-6);
}

}  // namespace
}  // namespace test::this_file
