#include <meshoptimizer.h>

#include <algorithm>
#include <filesystem>

#include "common/output_files.h"
#include "core/formatted.h"
#include "import/imported.h"
#include "support/textures.h"

namespace test::this_file {
namespace {

using namespace myr;

constexpr std::array<float, 9> kTriangle{0, 0, 0, 1, 0, 0, 0, 1, 0};

/// A glTF of one triangle, whose parts a test can replace.
struct Gltf {
  std::string buffers = R"({"uri": "a%20b.bin", "byteLength": 36})";
  std::string views = R"({"buffer": 0, "byteLength": 36})";
  std::string accessors = R"({"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"})";
  std::string primitive = R"("attributes": {"POSITION": 0})";
  std::string nodes = R"({"mesh": 0})";
  std::string more;

  [[nodiscard]] std::string text() const {
    return formatted(R"({{{} "asset": {{"version": "2.0"}}, "buffers": [{}], "bufferViews": [{}], "accessors": [{}],
                        "meshes": [{{"primitives": [{{{}}}]}}], "nodes": [{}], "scenes": [{{"nodes": [0]}}]}})",
                     more, buffers, views, accessors, primitive, nodes);
  }
};

std::string repeated(std::string_view item, int count) {
  std::string list(item);
  for (int i = 1; i < count; ++i) list.append(",").append(item);
  return list;
}

class ImportGltf : public Import {
 protected:
  ImportGltf() {
    std::string bytes;
    app::appendBytes(bytes, kTriangle);
    folder.write("a b.bin", bytes);
  }

  Source load(const Gltf& gltf) { return Import::load("a.gltf", gltf.text()); }
  std::string errorFor(const Gltf& gltf) { return Import::errorFor("a.gltf", gltf.text()); }
};

TEST_F(ImportGltf, PlacesInstancesThroughTheirParents) {
  const Source source =
      load({.nodes = R"({"translation": [10, 0, 0], "rotation": [0, 0, 0.70710678, 0.70710678], "children": [1, 2]},
                                          {"mesh": 0, "scale": [2, 2, 2]},
                                          {"mesh": 0, "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,5,1]})"});
  EXPECT_EQ(source.meshes.size(), 1U);
  EXPECT_LT(glm::distance(source.scene.bounds.min, {8.0, 0.0, 0.0}), 1.0e-6);
  EXPECT_LT(glm::distance(source.scene.bounds.max, {10.0, 2.0, 5.0}), 1.0e-6);
  EXPECT_EQ(source.files.size(), 2U);
}

TEST_F(ImportGltf, ExpandsGpuInstancing) {
  const Source source =
      load({.nodes = R"({"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}})"});
  EXPECT_EQ(std::ranges::count(source.scene.nodes, 0U, &SceneNode::mesh), 3);
  EXPECT_EQ(source.scene.bounds.max, glm::dvec3(2, 2, 0));
}

TEST_F(ImportGltf, ReadsCamerasAndMaterialFactors) {
  const Source source =
      load({.primitive = R"("attributes": {"POSITION": 0}, "material": 0)",
            .nodes = R"({"mesh": 0, "camera": 0})",
            .more = R"("cameras": [{"type": "perspective", "perspective": {"yfov": 0.5, "znear": 0.25}}],
                                         "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.25, 1, 1], "roughnessFactor": 0.5}}],)"});
  EXPECT_EQ(source.scene.cameras.at(0).vertical_fov, 0.5F);
  EXPECT_EQ(source.scene.cameras.at(0).near_plane, 0.25F);
  const Material& material = source.scene.materials.at(source.meshes[0].materials[0]);
  EXPECT_EQ(material.base_color, glm::vec4(0.5, 0.25, 1, 1));
  EXPECT_EQ(material.roughness, 0.5F);
  EXPECT_EQ(material.metallic, 1.0F) << "the specification's default";
  EXPECT_FALSE(material.double_sided);
}

TEST_F(ImportGltf, GivesAPrimitiveWithNoMaterialTheSpecificationsDefault) {
  const Source source = load({});
  const Material& material = source.scene.materials.at(source.meshes.at(0).materials.at(0));
  EXPECT_EQ(material.base_color, glm::vec4(1.0F));
  EXPECT_EQ(glm::vec2(material.metallic, material.roughness), glm::vec2(1.0F));
  EXPECT_FALSE(material.double_sided);
}

TEST_F(ImportGltf, ShadesAPrimitiveWithNoNormalsFlat) {
  // A strip of two triangles, whose target lifts the last corner.
  std::string bytes;
  app::appendBytes(bytes,
                   std::array<glm::vec3, 8>{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0.1F}, {}, {}, {}, {0, 0, 0.9F}}});
  folder.write("a b.bin", bytes);
  const TriangleMesh mesh =
      load({.views = R"({"buffer": 0, "byteLength": 96})",
            .accessors = R"({"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                            {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "VEC3"})",
            .primitive = R"("attributes": {"POSITION": 0}, "mode": 5, "targets": [{"POSITION": 1}])"})
          .meshes.at(0);
  ASSERT_EQ(mesh.normals.size(), 6U);
  for (std::size_t i = 0; i < 6; ++i) {
    const auto sloping = [&](float slope) { return glm::normalize(glm::vec3(glm::vec2(i < 3 ? 0.0F : -slope), 1.0F)); };
    EXPECT_LT(glm::distance(mesh.normals[i], sloping(0.1F)), 1.0e-6F);
    EXPECT_LT(glm::distance(mesh.normals[i] + mesh.deformation.morph_normals.at(i), sloping(1.0F)), 1.0e-6F);
  }
}

TEST_F(ImportGltf, ShowsNoMeshAtOrBelowAHiddenNode) {
  constexpr std::string_view kHidden = R"("extensions": {"KHR_node_visibility": {"visible": false}})";
  const Source source = load({.nodes = formatted(R"({{"children": [1, 2]}}, {{"mesh": 0, "children": [3], {}}},
      {{"mesh": 0, "name": "shown", "extensions": {{"KHR_node_visibility": {{}}}}}},
      {{"mesh": 0, "extensions": {{"KHR_node_visibility": {{"visible": true}}}}}})",
                                                 kHidden),
                              .more = R"("extensionsRequired": ["KHR_node_visibility"],)"});
  ASSERT_EQ(source.scene.nodes.size(), 4U);
  for (const SceneNode& node : source.scene.nodes) EXPECT_EQ(node.mesh != kNone, node.name == "shown");
  EXPECT_TRUE(mentions(errorFor({.nodes = formatted(R"({{"mesh": 0, {}}})", kHidden)}), {"a.gltf", "hides"}));
}

TEST_F(ImportGltf, FollowsAnimationPointersToNodes) {
  const auto channel = [](std::string_view pointer) {
    return formatted(
        R"({{"sampler": 0, "target": {{"path": "pointer", "extensions": {{"KHR_animation_pointer": {{"pointer": "{}"}}}}}}}})",
        pointer);
  };
  const Source source = load(
      {.accessors = Gltf{}.accessors + R"(, {"bufferView": 0, "componentType": 5126, "count": 3, "type": "SCALAR"})",
       .more = formatted(R"("animations": [{{"samplers": [{{"input": 1, "output": 0}}], "channels": [{}, {}]}}],)",
                         channel("/nodes/0/scale"), channel("/materials/0/emissiveFactor"))});
  ASSERT_EQ(source.scene.clips.at(0).tracks.size(), 1U);
  EXPECT_EQ(source.scene.clips[0].tracks[0].property, Property::kScale);
  EXPECT_TRUE(mentions(warnings, {"animation channels", ": 1"}));
}

TEST_F(ImportGltf, FindsImagesAsTheyWereNamedOnAnotherMachine) {
  folder.write("maps/my red.png", makePng({{255, 0, 0, 255}}));
  for (const char* uri : {"MAPS/My%20Red.PNG", R"(C:\\art\\maps\\my red.png)", "file:///C:/art/maps/my%20red.png"}) {
    const Source source = load({.buffers = R"({"uri": "A B.BIN"})",
                                .more = formatted(R"("images": [{{"uri": "{}"}}], "textures": [{{"source": 0}}],
                                                     "materials": [{{"emissiveTexture": {{"index": 0}}}}],)",
                                                  uri)});
    EXPECT_EQ(source.images.size(), 1U) << warnings;
  }
}

TEST_F(ImportGltf, ReadsADataUri) {
  const Source source = load({.buffers = R"({"byteLength": 36,
      "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"})"});
  EXPECT_EQ(vectorArea(source.meshes.at(0)), glm::vec3(0, 0, 0.5));
}

TEST_F(ImportGltf, DecodesMeshoptCompression) {
  std::vector<unsigned char> encoded(meshopt_encodeVertexBufferBound(3, 12));
  encoded.resize(meshopt_encodeVertexBufferLevel(encoded.data(), encoded.size(), kTriangle.data(), 3, 12, 2, 0));
  folder.write("packed.bin", std::string(encoded.begin(), encoded.end()));
  const Source source = load({
      .buffers = formatted(R"({{"uri": "packed.bin", "byteLength": {}}},
                              {{"byteLength": 36, "extensions": {{"EXT_meshopt_compression": {{"fallback": true}}}}}})",
                           encoded.size()),
      .views = formatted(R"({{"buffer": 1, "byteLength": 36, "extensions": {{"EXT_meshopt_compression":
                              {{"buffer": 0, "byteLength": {}, "byteStride": 12, "count": 3, "mode": "ATTRIBUTES"}}}}}})",
                         encoded.size()),
      .more = R"("extensionsRequired": ["EXT_meshopt_compression"],)",
  });
  EXPECT_EQ(vectorArea(source.meshes.at(0)), glm::vec3(0, 0, 0.5));
}

TEST_F(ImportGltf, NamesTheFileAndTheCause) {
  EXPECT_TRUE(mentions(errorFor({.more = R"("extensionsRequired": ["VENDOR_magic"],)"}), {"a.gltf", "VENDOR_magic"}));
  EXPECT_TRUE(mentions(errorFor({.more = R"("extensionsRequired": ["KHR_texture_next"],)"}), {"KHR_texture_next"}));
  EXPECT_TRUE(mentions(errorFor({.buffers = R"({"uri": "gone.bin", "byteLength": 36})"}), {"a.gltf", "gone.bin"}));
  EXPECT_TRUE(mentions(errorFor({.buffers = R"({"uri": "../up.bin", "byteLength": 36})"}), {"up.bin", "outside"}));
  EXPECT_TRUE(
      mentions(errorFor({.views = R"({"buffer": 0, "byteOffset": 4, "byteLength": 36})"}), {"a.gltf", "buffer"}));
  EXPECT_TRUE(mentions(
      errorFor({.accessors = R"({"bufferView": 0, "componentType": 5126, "count": 4000000000, "type": "VEC3"})"}),
      {"a.gltf", "accessor"}));
  EXPECT_TRUE(mentions(errorFor({.nodes = R"({"mesh": 0, "children": [1]}, {"children": [0]})"}), {"a.gltf", "node"}));
  EXPECT_TRUE(mentions(Import::errorFor("a.gltf", Gltf{}.text().substr(0, 99)), {"a.gltf", "JSON"}));
}

TEST_F(ImportGltf, ReadsOnlyTheVerticesThatAPrimitiveUses) {
  std::string indices;
  app::appendBytes(indices, std::array{7U, 500U, 999'999'999U});
  folder.write("indices.bin", indices);
  Gltf gltf{.accessors = R"({"bufferView": 1, "componentType": 5125, "count": 3, "type": "SCALAR"},
                            {"componentType": 5126, "count": 1000000000, "type": "VEC3", "sparse": {"count": 3,
                             "indices": {"bufferView": 1, "componentType": 5125}, "values": {"bufferView": 0}}})",
            .primitive = R"("attributes": {"POSITION": 1}, "indices": 0)"};
  gltf.buffers += R"(, {"uri": "indices.bin", "byteLength": 12})";
  gltf.views += R"(, {"buffer": 1, "byteLength": 12})";
  EXPECT_EQ(vectorArea(load(gltf).meshes.at(0)), glm::vec3(0, 0, 0.5));
}

TEST_F(ImportGltf, StaysInItsFolderUnlessAllowedAndOffTheNetwork) {
  const Folder outside;
  const std::string far = outside.write("far.bin", readBytes(folder / "a b.bin"));
  std::filesystem::create_symlink(far, folder / "link.bin");
  std::filesystem::create_symlink(outside.path(), folder / "linked");
  const auto naming = [](const std::string& uri) { return Gltf{.buffers = formatted(R"({{"uri": "{}"}})", uri)}; };
  const auto loadAnywhere = [&](const std::string& uri) {
    return errorOf(
        [&] { import::importModel(folder.write("a.gltf", naming(uri).text()), {.allow_outside_files = true}); });
  };
  const std::string beside = std::filesystem::path(far).lexically_relative(folder.path());
  for (const std::string& uri :
       std::vector<std::string>{far, beside, "%2E%2e" + beside.substr(2), "link.bin", "linked/far.bin"}) {
    EXPECT_TRUE(mentions(errorFor(naming(uri)), {"a.gltf", "outside"})) << uri;
    EXPECT_EQ(loadAnywhere(uri), "");
  }
  for (const std::string& uri : {"file://" + far, "/" + far})
    EXPECT_TRUE(mentions(loadAnywhere(uri), {"never fetched"}));
}

TEST_F(ImportGltf, RefusesWhatUnfoldsOutOfAllProportion) {
  const auto zeros = [](int count) {
    return formatted(R"({}, {{"componentType": 5126, "count": {}, "type": "VEC3"}})", Gltf{}.accessors, count);
  };
  folder.write("draco.bin", std::string("DRACO\2\2\1\1\0\0\0\xFF\xFF\xFF\x7F\xFF\xFF\xFF\x7F", 20));
  const std::vector<Gltf> bombs{
      {.accessors = zeros(900'000'000), .primitive = R"("attributes": {"POSITION": 1})"},
      {.accessors = zeros(16'000'000),
       .nodes = R"({"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 1}}}})"},
      {.accessors = zeros(30'000),
       .primitive = R"("attributes": {"POSITION": 1}}, {"attributes": {"POSITION": 0}, "targets": [)" +
                    repeated("{}", 4000) + "]"},
      {.buffers = R"({"uri": "draco.bin"})",
       .views = R"({"buffer": 0, "byteLength": 20})",
       .primitive =
           R"("attributes": {"POSITION": 0}, "extensions": {"KHR_draco_mesh_compression": {"bufferView": 0}})"}};
  for (const Gltf& bomb : bombs) EXPECT_TRUE(mentions(errorFor(bomb), {"a.gltf", "unpack", "limit"})) << bomb.primitive;

  for (const char* name : {"a.png", "b.png", "c.png"}) folder.write(name, makePng({.size = {16384, 16384}}, {}));
  EXPECT_TRUE(mentions(errorFor({.more = R"("images": [{"uri": "a.png"}, {"uri": "b.png"}, {"uri": "c.png"}],
      "textures": [{"source": 0}, {"source": 1}, {"source": 2}], "materials": [{"emissiveTexture": {"index": 0}},
      {"emissiveTexture": {"index": 1}}, {"emissiveTexture": {"index": 2}}],)"}),
                       {"a.gltf", "16384 by 16384", "limit"}));
  EXPECT_TRUE(mentions(errorFor({.more = R"("extras": )" + std::string(9999, '[') + std::string(9999, ']') + ","}),
                       {"nested"}));
}

TEST_F(SharedModels, DracoDecodesToTheModelThatWasCompressed) {
  const Source plain = import::importModel(pathOf("formats/gltf/Box.glb"), {});
  const Source packed = import::importModel(modelsIn("formats/gltf/Box-Draco").at(0), {});
  EXPECT_EQ(packed.meshes.at(0).triangles.size(), plain.meshes.at(0).triangles.size());
  EXPECT_LT(glm::distance(packed.scene.bounds.min, plain.scene.bounds.min), 2.0e-3);
  EXPECT_LT(glm::distance(packed.scene.bounds.max, plain.scene.bounds.max), 2.0e-3);
}

}  // namespace
}  // namespace test::this_file
